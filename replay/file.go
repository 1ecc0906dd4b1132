package replay

import (
	"errors"
	"fmt"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/fileio"
	"saucerhunt/uplink"
	"saucerhunt/uplink/trace"
	"saucerhunt/weapons"
)

const (
	formatVersion = 3
	kind          = "saucerhunt replay"
)

// SizeLimit is the most bytes in a file. It holds the most shots that a game can.
const SizeLimit = 64 << 20

// file is format version 3. Versions 1 and 2 have no exits; see also migrate.
type file struct {
	FormatVersion int     `json:"format_version"`
	Kind          string  `json:"kind"`
	Seed          uint64  `json:"seed"`
	Game          int     `json:"game"`
	Ticks         int32   `json:"ticks"`
	Points        float64 `json:"points"`
	// Config is TOML, a line to each string.
	Config  []string       `json:"config"`
	Lines   []uplink.Line  `json:"lines"`
	Inputs  []fileInput    `json:"inputs"`
	Learned hunt.Knowledge `json:"learned,omitzero"`
	// Exits has the number of each command that left the queue, negative if it was dropped.
	Exits []int64 `json:"exits,omitempty"`
	// Trace is the file that the config names.
	Trace *trace.Trace `json:"trace,omitempty"`
}

type fileInput struct {
	Tick   game.Tick  `json:"tick"`
	Weapon weapons.ID `json:"weapon"`
}

// migrate makes an older file say what its version left unsaid about the rules that it was played under.
func (f *file) migrate() {
	if f.FormatVersion == 1 && f.Trace != nil && f.Trace.Kind == trace.Mahimahi {
		f.Trace.OnePacketEach = true
	}
}

// Save writes the replay, whole or not at all.
func (r Replay) Save(path string) error { return Save(r, path) }

// Score implements Any.
func (r Replay) Score() weapons.Points { return r.Points }

// CheckReplaceable returns an error if the path has a file that is no replay, which Save would destroy.
func CheckReplaceable(path string) error {
	if !fileio.Exists(path) {
		return nil
	}
	text, _ := fileio.ReadText(path, SizeLimit) // what cannot be read is no replay
	if _, err := Parse(text); err != nil && !IsInvasion(text) {
		return errors.New("exists and is not a replay; name another file")
	}
	return nil
}

// Encode returns the contents of the replay's file.
func (r Replay) Encode() ([]byte, error) {
	f := file{
		FormatVersion: formatVersion, Kind: kind, Seed: r.Game.Seed, Game: r.Game.Number,
		Ticks: int32(r.Ticks), Points: r.Points.Float(), Lines: r.Knowledge.Lines, Inputs: []fileInput{}, Learned: r.Knowledge,
	}
	f.Learned.Lines = nil // so that it is left out if it holds nothing else
	f.Trace = takeTrace(&r.Config.Network)
	f.Config, f.Exits = configs.Lines(r.Config), encodeExits(r.Exits)
	for _, input := range r.Inputs {
		f.Inputs = append(f.Inputs, fileInput(input))
	}
	return fileio.EncodeJSON(f)
}

// Load reads a replay. An error is one line that names the file and the cause.
func Load(path string) (Replay, error) {
	text, err := fileio.ReadText(path, SizeLimit)
	if err != nil {
		return Replay{}, fmt.Errorf("%s: %w", path, err)
	}
	r, err := Parse(text)
	if err != nil {
		return Replay{}, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

// Parse reads a replay from the text of its file.
func Parse(text string) (Replay, error) {
	var f file
	err := fileio.DecodeJSON(text, formatVersion, &f)
	// Our other JSON files get this far, or fail on a field of the same name.
	if f.FormatVersion != 0 && f.Kind != kind {
		return Replay{}, errors.New("is not a replay")
	}
	if err != nil {
		return Replay{}, err
	}
	if mostPoints := float64(1 << 53); f.Points < 0 || f.Points > mostPoints || f.Game < 0 {
		return Replay{}, errors.New("is damaged: its points or its game number is out of range")
	}
	f.migrate()
	config, err := parseConfig(hunt.DefaultConfig(), f.Config, f.Trace)
	if err != nil {
		return Replay{}, err
	}
	f.Learned.Lines = f.Lines
	r := Replay{
		Config: config, Exits: decodeExits(f.Exits), Knowledge: f.Learned, Game: game.ID{Seed: f.Seed, Number: f.Game},
		Ticks: game.Tick(f.Ticks), Points: weapons.PointsOf(f.Points),
	}
	for _, input := range f.Inputs {
		r.Inputs = append(r.Inputs, Input(input))
	}
	return r, r.check()
}

func (r Replay) check() error {
	rules, err := game.NewRules(r.Config.Config)
	if err != nil {
		return err
	}
	if r.Ticks < 1 || r.Ticks > rules.Ticks() {
		return fmt.Errorf("is damaged: it has %d ticks, and its game has %d", r.Ticks, rules.Ticks())
	}
	if lines := len(r.Knowledge.Lines); lines > 0 && lines != len(r.Config.Weapons) {
		return fmt.Errorf("is damaged: it has %d lines for %d weapons", len(r.Knowledge.Lines), len(r.Config.Weapons))
	}
	if _, err := r.Policy(); err != nil {
		return fmt.Errorf("is damaged: %w", err)
	}
	var earliest game.Tick
	for i, input := range r.Inputs {
		if input.Tick < earliest || input.Tick >= r.Ticks || int(input.Weapon) >= len(r.Config.Weapons) {
			return fmt.Errorf("is damaged: input %d is out of order, or of a tick or weapon that the game lacks", i+1)
		}
		earliest = input.Tick
	}
	return nil
}
