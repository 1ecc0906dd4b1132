package referee

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
)

// A journal is the log of a game under way, in a form that is only ever appended to.
// Its first line is a log with nothing played, and each further line is an Entry.
// It is a valid log up to any entry, so a last line that is cut short does no harm.
const (
	journalVersion = 1
	journalKind    = "saucerhunt server journal"
)

// CutShort is the Ending of a journal that no entry has ended.
const CutShort Ending = "cut short: the server was killed, crashed or could not write the rest, unless the game is still under way"

// An Entry is what a game has added to its log since the entry before. The game does not change it afterwards.
type Entry struct {
	Ending  Ending  `json:"ending,omitempty"`
	Points  float64 `json:"points"`
	Overlay bool    `json:"overlay"`

	Latencies []Latency `json:"latencies,omitempty"`
	// Commands are the new ones, and earlier ones that have since been judged.
	Commands []loggedCommand  `json:"commands,omitempty"`
	Updates  []protocol.State `json:"updates,omitempty"`
}

// journaled tracks how much of a game's log earlier entries have covered.
type journaled struct {
	latencies, updates int
	// changed holds the index of each command that has arrived or been judged since the last entry.
	changed []int
}

// Entry returns what has happened since it was last called.
func (r *Game) Entry() Entry {
	done := &r.journaled
	entry := Entry{
		Ending: r.log.Ending, Points: r.world.points().Float(), Overlay: r.log.Peeked,
		Latencies: r.log.Latencies[done.latencies:], Updates: r.log.updates[done.updates:],
	}
	slices.Sort(done.changed)
	for _, place := range slices.Compact(done.changed) {
		entry.Commands = append(entry.Commands, r.log.commands[place])
	}
	*done = journaled{latencies: len(r.log.Latencies), updates: len(r.log.updates)}
	return entry
}

// JournalHeader returns the first line of a game's journal. At least one Entry must follow it.
func JournalHeader(g netplay.Game, id game.ID) []byte {
	settings, _ := json.Marshal(g) // it holds only text and whole numbers
	header, _ := json.Marshal(file{FormatVersion: journalVersion, Kind: journalKind, Seed: id.Seed, Game: id.Number, Ending: CutShort, Settings: settings})
	return append(header, '\n')
}

// Line returns the entry as a line of a journal.
func (e Entry) Line() []byte {
	line, _ := json.Marshal(e) // it holds only text and finite numbers
	return append(line, '\n')
}

// decodeJournal adds up a journal's entries.
func decodeJournal(text string) (file, error) {
	var f file
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if err := fileio.DecodeJSON(lines[0], journalVersion, &f); err != nil {
		return f, err
	}
	if last := len(lines) - 1; !json.Valid([]byte(lines[last])) {
		lines = lines[:last]
	}
	places := map[int]int{} // of the commands, by number
	for i := 1; i < len(lines); i++ {
		var entry Entry
		if err := json.Unmarshal([]byte(lines[i]), &entry); err != nil {
			return f, fmt.Errorf("is damaged: line %d is no entry of a log", i+1)
		}
		if entry.Ending != "" {
			f.Ending = entry.Ending
		}
		f.Points, f.Overlay = entry.Points, entry.Overlay
		f.Latencies = append(f.Latencies, entry.Latencies...)
		f.Updates = append(f.Updates, entry.Updates...)
		for _, command := range entry.Commands {
			if place, known := places[command.Number]; known {
				f.Commands[place] = command
			} else {
				places[command.Number] = len(f.Commands)
				f.Commands = append(f.Commands, command)
			}
		}
	}
	return f, nil
}
