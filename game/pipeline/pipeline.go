// Package pipeline follows a key press through a game's main loop to the
// screen, with the mistakes that Mick West's article on response lag (2008)
// warns of. The lag is counted by running the loop.
package pipeline

import (
	"slices"
	"time"
)

// Config is the [pipeline] table.
type Config struct {
	FPS                    float64 `toml:"fps" range:"1,1000" doc:"Frames a second of the modelled main loop. Response lag beyond 50 ms delays every command."`
	RenderBeforeLogic      bool    `toml:"render_before_logic" doc:"The loop renders first, and so draws the last frame's world."`
	EventsAfterPhysics     bool    `toml:"events_after_physics" doc:"A press becomes an event that is handled only after physics has run."`
	PositionBeforeVelocity bool    `toml:"position_before_velocity" doc:"Physics moves things before it applies their new velocities."`
	AnimationDriven        bool    `toml:"animation_driven" doc:"A press starts an animation, and an event in that animation fires the shot."`
	TripleBuffering        bool    `toml:"triple_buffering" doc:"A finished picture waits a frame in a third buffer."`
}

// DefaultConfig returns the shortest path, at 60 frames a second.
func DefaultConfig() Config { return Config{FPS: 60} }

// A Stage is one thing that happens in every frame.
type Stage string

// The stages. The press is the player's, and comes just after a frame has read its input.
const (
	press     Stage = "press"
	input     Stage = "input"
	events    Stage = "events"
	animation Stage = "animation"
	velocity  Stage = "velocity"
	position  Stage = "position"
	render    Stage = "render"
	gpu       Stage = "gpu"
	buffer    Stage = "buffer"
	display   Stage = "display"
)

// A Step is a stage acting on the press.
type Step struct {
	// Frame counts from 1, the frame of the press.
	Frame int
	Stage Stage
	Does  string
}

// A Path is the way of one press to the screen.
type Path struct {
	Steps []Step
	// Frames and Lag run from the start of the press's frame to the start of the one that shows it.
	Frames int
	Lag    time.Duration
}

// loop lists the stages in the order in which one frame runs them. The display
// and the GPU work on what earlier frames left them, so they come first.
func (c Config) loop() []Stage {
	physics := ordered([]Stage{velocity}, []Stage{position}, c.PositionBeforeVelocity)
	logic := ordered([]Stage{events}, physics, c.EventsAfterPhysics)
	return slices.Concat([]Stage{display, buffer, gpu, input}, ordered(logic, []Stage{animation, render}, c.RenderBeforeLogic))
}

func ordered(first, second []Stage, swapped bool) []Stage {
	if swapped {
		return slices.Concat(second, first)
	}
	return slices.Concat(first, second)
}

// causes lists what must happen to a press, each thing after the one before.
func (c Config) causes() []Step {
	steps := []Step{{Stage: input, Does: "reads the key and posts an event"}}
	if c.AnimationDriven {
		steps = append(steps,
			Step{Stage: events, Does: "asks for the firing animation"},
			Step{Stage: animation, Does: "starts it"},
			Step{Stage: animation, Does: "advances it, which posts an event"})
	}
	steps = append(steps,
		Step{Stage: events, Does: "fires the weapon"},
		Step{Stage: velocity, Does: "gives the bullet its speed"},
		Step{Stage: position, Does: "moves the bullet"},
		Step{Stage: render, Does: "lists what to draw"},
		Step{Stage: gpu, Does: "draws the picture"})
	if c.TripleBuffering {
		steps = append(steps, Step{Stage: buffer, Does: "holds the picture back"})
	}
	return append(steps, Step{Stage: display, Does: "shows the picture"})
}

// Follow runs the loop until a press reaches the screen. FPS must be positive.
func (c Config) Follow() Path {
	path := Path{Steps: []Step{{Frame: 1, Stage: press, Does: "comes just after the frame has read its input"}}}
	loop := c.loop()
	for toDo := c.causes(); len(toDo) > 0; {
		path.Frames++
		for _, stage := range loop {
			if len(toDo) > 0 && toDo[0].Stage == stage {
				path.Steps = append(path.Steps, Step{Frame: path.Frames + 1, Stage: stage, Does: toDo[0].Does})
				toDo = toDo[1:]
			}
		}
	}
	path.Lag = time.Duration(float64(path.Frames) * float64(time.Second) / c.FPS).Round(time.Microsecond)
	return path
}

// Delay is the lag beyond that of DefaultConfig, which the game's rules take as no lag at all.
func (c Config) Delay() time.Duration {
	if c == DefaultConfig() {
		return 0 // sparing each condition of a sweep a run of the loop
	}
	return max(0, c.Follow().Lag-DefaultConfig().Follow().Lag)
}
