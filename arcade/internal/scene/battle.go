package scene

import (
	"math"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/replay"
)

// A Battle is a game of Invasion on a clock. It is a playback.
type Battle struct {
	Config campaign.Config
	ID     game.ID
	World  *invasion.World
	Clock  time.Duration
	// Cost is what lag has cost so far.
	Cost invasion.LagCost
	// Ship is where to draw the ship, in cells. It glides to where the server has put it.
	Ship float64

	input func(game.Tick) invasion.Input
	end   game.Tick
	// lastGhost is the ghost's place before the last tick, in cells.
	lastGhost float64
	// heard counts the events that have made their sounds.
	heard int
	// jolt is how long the game should freeze for the last events.
	jolt time.Duration
}

func newBattle(config campaign.Config, id game.ID, world *invasion.World, input func(game.Tick) invasion.Input) *Battle {
	middle := world.View().Ghost.Cells()
	return &Battle{Config: config, ID: id, World: world, Ship: middle, input: input, end: world.View().Rules.Ticks, lastGhost: middle}
}

// Ghost returns where to draw the ghost, in cells.
func (b *Battle) Ghost() float64 {
	view := b.World.View()
	behind := min(1, max(0, float64(invasion.TimeOf(view.Now)-b.Clock)/float64(invasion.TickLength)))
	return view.Ghost.Cells() + (b.lastGhost-view.Ghost.Cells())*behind
}

// Time returns the clock.
func (b *Battle) Time() time.Duration { return b.Clock }

// Tick returns the one that is shown.
func (b *Battle) Tick() int { return int(b.Clock / invasion.TickLength) }

// Length returns that of the stage, or of as much of it as was recorded.
func (b *Battle) Length() time.Duration { return invasion.TimeOf(b.end) }

// Over reports whether the last tick has been played.
func (b *Battle) Over() bool { return b.World.Over() || b.World.View().Now >= b.end }

func (*Battle) tickLength() time.Duration { return invasion.TickLength }

// advance plays each tick that begins by the new time. After the end, the clock runs on a little for the last blast.
func (b *Battle) advance(by time.Duration) []Cue {
	const glide, afterglow = 45 * time.Millisecond, time.Second
	view := b.World.View()
	b.Clock = min(b.Clock+by, b.Length()+afterglow)
	for !b.Over() && invasion.TimeOf(view.Now) <= b.Clock {
		b.lastGhost = view.Ghost.Cells()
		b.World.Step(b.input(view.Now))
	}
	b.Ship += (view.Ship.Cells() - b.Ship) * (1 - math.Exp(-float64(by)/float64(glide)))

	var cues []Cue
	events := b.World.Record().Events
	for _, event := range events[b.heard:] {
		cues = append(cues, b.cuesOf(event)...)
	}
	if len(events) > b.heard {
		b.Cost = b.World.LagCost()
	}
	b.heard = len(events)
	return cues
}

// advanceWithFreezes stops the clock for a moment after a heavy blow, from the start of that blow's tick.
func (b *Battle) advanceWithFreezes(by time.Duration) (cues []Cue) {
	for by > 0 && !b.Over() {
		frozen := min(b.jolt, by)
		b.jolt, by = b.jolt-frozen, by-frozen
		step := min(by, invasion.TimeOf(b.World.View().Now)-b.Clock)
		cues, by = append(cues, b.advance(step)...), by-step
	}
	return cues
}

func (b *Battle) cuesOf(event invasion.Event) []Cue {
	const ms = time.Millisecond
	record := b.World.Record()
	action := int(record.Commands[event.Command].Action)
	switch event.Kind {
	case invasion.Pressed:
		return []Cue{{PressSound, action}}
	case invasion.Refused:
		return []Cue{{Sound: MisfireSound}}
	case invasion.Launched:
		return []Cue{{LaunchSound, action}}
	case invasion.Destroyed:
		switch kind := record.Saucers[event.Saucer].Kind; {
		case kind == invasion.Boss:
			b.jolt = 250 * ms
			return []Cue{{Sound: CitySound}, {Sound: WaveSound}}
		case kind == invasion.Carrier || event.Count >= 3:
			b.jolt = max(b.jolt, 55*ms)
		}
	case invasion.Blast:
		if event.Points > 0 {
			return []Cue{{HitSound, min(event.Count, invasion.LongestChain)}}
		}
	case invasion.Deflected:
		return []Cue{{Sound: DeflectSound}}
	case invasion.BombDropped:
		return []Cue{{Sound: BombSound}}
	case invasion.ShieldRaised:
		return []Cue{{Sound: ShieldSound}}
	case invasion.Blocked:
		return []Cue{{BlockSound, 3 * event.Count}}
	case invasion.CityHit:
		b.jolt = max(b.jolt, 110*ms)
		return []Cue{{Sound: CitySound}}
	case invasion.Lagged:
		return []Cue{{Sound: MissSound}}
	}
	return nil
}

func (b *Battle) seek(to time.Duration) {
	to = min(max(to, 0), b.Length())
	if to < b.Clock {
		b.World.Restart(b.ID)
		b.Clock, b.heard, b.Cost = 0, 0, invasion.LagCost{}
	}
	b.advance(to - b.Clock)
	b.Ship = b.World.View().Ship.Cells()
}

// An InvasionViewer shows a replay of Invasion.
type InvasionViewer struct {
	*Viewer
	Battle *Battle
	// stopAt, if above 0, is when it pauses by itself, once.
	stopAt time.Duration
}

func (v *InvasionViewer) update(in Input, elapsed time.Duration) {
	if v.Viewer.update(in, elapsed); v.stopAt > 0 && v.Battle.Clock >= v.stopAt {
		v.Paused, v.stopAt = true, 0
	}
}

func (a *App) showInvasion(r *replay.Invasion, leave func()) (*InvasionViewer, error) {
	world, err := r.NewWorld()
	if err != nil {
		return nil, err
	}
	battle := newBattle(r.Config, r.Game, world, r.InputAt)
	battle.end = min(battle.end, r.Ticks)
	v := &InvasionViewer{Viewer: newViewer(a, "Replay", r.Config.Stage().Name+", "+gameCaption(r.Game), leave), Battle: battle}
	v.playbacks = []playback{battle}
	a.Screen = v
	return v, nil
}
