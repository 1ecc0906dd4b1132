package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/internal/fileio"
	"saucerhunt/uplink"
	"saucerhunt/uplink/trace"
	"saucerhunt/weapons"
)

// An Invasion is one stage of that game, which may have been left before its end.
type Invasion struct {
	// Config has only the stage that was played.
	Config campaign.Config
	Game   game.ID
	Inputs []invasion.TimedInput
	// Exits stand in for the policy, so that a replay does not depend on what that has learned.
	Exits  []uplink.Exit
	Ticks  game.Tick
	Points weapons.Points
}

// OfInvasion records a world as far as it has been played.
func OfInvasion(config campaign.Config, id game.ID, world *invasion.World) *Invasion {
	config.Stages, config.Invasion.Stage = []invasion.Stage{config.Stage()}, 1
	return &Invasion{
		Config: config, Game: id, Inputs: slices.Clone(world.Inputs()), Exits: slices.Clone(world.Link().Log()),
		Ticks: world.View().Now, Points: world.View().Points,
	}
}

// Score implements Any.
func (r *Invasion) Score() weapons.Points { return r.Points }

// NewWorld returns the game on its first tick, under a policy that makes the recorded choices.
func (r *Invasion) NewWorld() (*invasion.World, error) {
	rules, err := invasion.NewRules(r.Config.Config)
	if err != nil {
		return nil, err
	}
	return invasion.NewWorld(rules, uplink.Scheduled(r.Exits), r.Game), nil
}

// InputAt returns what the player did on a tick.
func (r *Invasion) InputAt(tick game.Tick) invasion.Input {
	i, found := slices.BinarySearchFunc(r.Inputs, tick, func(in invasion.TimedInput, tick game.Tick) int { return int(in.Tick - tick) })
	switch {
	case found:
		return r.Inputs[i].Input
	case i == 0:
		return invasion.Input{Aim: invasion.Width / 2}
	}
	return invasion.Input{Aim: r.Inputs[i-1].Aim}
}

// Verify plays the game again, and returns an error unless its length and its score are the recorded ones.
func (r *Invasion) Verify() error {
	world, err := r.NewWorld()
	if err != nil {
		return err
	}
	view := world.View()
	for view.Now < r.Ticks && !world.Over() {
		world.Step(r.InputAt(view.Now))
	}
	if view.Points != r.Points || view.Now != r.Ticks {
		return fmt.Errorf("the inputs score %v points in %d ticks, but %v in %d were recorded", view.Points.Float(), view.Now, r.Points.Float(), r.Ticks)
	}
	return nil
}

const invasionVersion, invasionKind = 1, "saucerhunt invasion replay"

type invasionFile struct {
	FormatVersion int             `json:"format_version"`
	Kind          string          `json:"kind"`
	Seed          uint64          `json:"seed"`
	Game          int             `json:"game"`
	Ticks         game.Tick       `json:"ticks"`
	Points        float64         `json:"points"`
	Config        []string        `json:"config"`
	Inputs        []invasionInput `json:"inputs"`
	Exits         []int64         `json:"exits"`
	Trace         *trace.Trace    `json:"trace,omitempty"`
}

type invasionInput struct {
	Tick   game.Tick        `json:"tick"`
	Aim    weapons.Distance `json:"aim"`
	Fire   weapons.Set      `json:"fire,omitempty"`
	Shield bool             `json:"shield,omitempty"`
}

// Encode implements Any.
func (r *Invasion) Encode() ([]byte, error) {
	config := r.Config
	f := invasionFile{
		FormatVersion: invasionVersion, Kind: invasionKind, Seed: r.Game.Seed, Game: r.Game.Number,
		Ticks: r.Ticks, Points: r.Points.Float(), Exits: encodeExits(r.Exits), Trace: takeTrace(&config.Network),
	}
	f.Config = configs.Lines(config)
	for _, in := range r.Inputs {
		f.Inputs = append(f.Inputs, invasionInput{in.Tick, in.Aim, in.Fire, in.Shield})
	}
	return fileio.EncodeJSON(f)
}

// IsInvasion reports whether a file's text says that it is a replay of Invasion.
func IsInvasion(text string) bool {
	var f struct{ Kind string }
	return json.Unmarshal([]byte(text), &f) == nil && f.Kind == invasionKind
}

// ParseInvasion reads a replay from the text of its file.
func ParseInvasion(text string) (*Invasion, error) {
	var f invasionFile
	if err := fileio.DecodeJSON(text, invasionVersion, &f); err != nil {
		return nil, err
	}
	if mostPoints := float64(1 << 53); f.Points < 0 || f.Points > mostPoints || f.Game < 0 || f.Ticks < 1 {
		return nil, errors.New("is damaged: its points, ticks or game number is out of range")
	}
	config, err := parseConfig(campaign.DefaultConfig(), f.Config, f.Trace)
	if err != nil {
		return nil, err
	}
	r := &Invasion{Config: config, Game: game.ID{Seed: f.Seed, Number: f.Game}, Exits: decodeExits(f.Exits), Ticks: f.Ticks, Points: weapons.PointsOf(f.Points)}
	var earliest game.Tick
	for i, in := range f.Inputs {
		if in.Tick < earliest || in.Tick >= f.Ticks {
			return nil, fmt.Errorf("is damaged: input %d is out of order, or of a tick that the game lacks", i+1)
		}
		earliest = in.Tick + 1
		r.Inputs = append(r.Inputs, invasion.TimedInput{Tick: in.Tick, Input: invasion.Input{Aim: in.Aim, Fire: in.Fire, Shield: in.Shield}})
	}
	return r, nil
}
