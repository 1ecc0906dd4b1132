package referee

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/weapons"
)

const (
	formatVersion = 1
	kind          = "saucerhunt server log"
)

// file is format version 1.
type file struct {
	FormatVersion int             `json:"format_version"`
	Kind          string          `json:"kind"`
	Seed          uint64          `json:"seed"`
	Game          int             `json:"game"`
	Ending        Ending          `json:"ending"`
	Points        float64         `json:"points"`
	Overlay       bool            `json:"overlay"`
	Settings      json.RawMessage `json:"settings"`

	Latencies []Latency        `json:"latencies,omitempty"`
	Commands  []loggedCommand  `json:"commands,omitempty"`
	Updates   []protocol.State `json:"updates,omitempty"`
}

// An outcome is written as a word.
type outcome game.Outcome

func outcomeNames() []string {
	return []string{game.Sent: "flying", game.Hit: "hit", game.Miss: "miss", game.Beaten: "beaten", game.Lost: "refused"}
}

func (o outcome) String() string               { return outcomeNames()[o] }
func (o outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

func (o *outcome) UnmarshalText(text []byte) error {
	i := slices.Index(outcomeNames(), string(text))
	if i < 0 {
		return fmt.Errorf("is damaged: %.20q is no outcome of a shot", text)
	}
	*o = outcome(i)
	return nil
}

// Encode returns the log as JSON, with a line for each latency, command and update.
func (l Log) Encode() ([]byte, error) {
	settings, err := json.Marshal(l.Game)
	if err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(file{
		FormatVersion: formatVersion, Kind: kind, Seed: l.ID.Seed, Game: l.ID.Number,
		Ending: l.Ending, Points: l.Points.Float(), Overlay: l.Peeked, Settings: settings,
	}, "", "  ")
	text = bytes.TrimSuffix(text, []byte("\n}"))
	text = appendRows(text, "latencies", l.Latencies)
	text = appendRows(text, "commands", l.commands)
	text = appendRows(text, "updates", l.updates)
	return append(text, "\n}\n"...), err
}

func appendRows[Row any](text []byte, name string, rows []Row) []byte {
	text = fmt.Appendf(text, ",\n  %q: [", name)
	for i := range rows {
		if i > 0 {
			text = append(text, ',')
		}
		row, _ := json.Marshal(&rows[i]) // it holds only text and finite numbers
		text = append(append(text, "\n    "...), row...)
	}
	return append(text, "\n  ]"...)
}

// IsLog reports whether text looks like a log or a journal, and not another of our files. It may be damaged.
func IsLog(text string) bool {
	if named := kindOf(text); named != "" {
		return named == kind || named == journalKind
	}
	return strings.Contains(text, `"`+kind+`"`) || strings.Contains(text, `"`+journalKind+`"`)
}

// kindOf returns what the first JSON value of text calls itself, or "" if that is damaged or has no kind.
func kindOf(text string) string {
	var header struct{ Kind string }
	if json.NewDecoder(strings.NewReader(text)).Decode(&header) != nil {
		return ""
	}
	return header.Kind
}

func decode(text string) (file, error) {
	if kindOf(text) == journalKind {
		return decodeJournal(text)
	}
	var f file
	if err := fileio.DecodeJSON(text, formatVersion, &f); err != nil {
		return f, err
	}
	if f.Kind != kind {
		return f, errors.New("is not a server's log")
	}
	return f, nil
}

// Parse reads what Encode wrote, or a journal, or says in one line why it cannot.
func Parse(text string) (Log, error) {
	f, err := decode(text)
	if err != nil {
		return Log{}, err
	}
	if mostPoints := float64(1 << 43); math.Abs(f.Points) > mostPoints || f.Game < 0 {
		return Log{}, errors.New("is damaged: its points or its game number is out of range")
	}
	var g netplay.Game
	if err := g.UnmarshalJSON(f.Settings); err != nil {
		return Log{}, err
	}
	l := Log{
		Game: g, ID: game.ID{Seed: f.Seed, Number: f.Game}, Ending: f.Ending, Peeked: f.Overlay,
		Points: weapons.PointsOf(f.Points), Latencies: f.Latencies, commands: f.Commands, updates: f.Updates,
	}
	return l, l.check()
}

func (l Log) check() error {
	if l.Ticks() < 0 || l.Ticks() > l.Game.Ticks || l.Ending.ranToTheEnd() && l.Ticks() != l.Game.Ticks {
		return fmt.Errorf("is damaged: it has %d updates, and its game has %d", len(l.updates), l.Game.Ticks+1)
	}
	var earliest int64
	latest := (l.Game.Length() + time.Hour).Microseconds()
	for i, command := range l.commands {
		least := min(command.AllowedUS, command.QueuedUS)
		most := max(command.AtUS, command.AllowedUS, command.QueuedUS)
		if command.AtUS < earliest || least < 0 || most > latest || !command.Valid() {
			return fmt.Errorf("is damaged: entry %d of its commands is out of order or out of range", i+1)
		}
		earliest = command.AtUS
	}
	return nil
}
