package referee

import (
	"fmt"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/weapons"
)

// A Log is a game that has ended: its settings, commands, updates and latencies.
type Log struct {
	Game   netplay.Game
	ID     game.ID
	Ending Ending
	Points weapons.Points
	// Peeked means that the client was sent the true position, for the overlay.
	Peeked    bool
	Latencies []Latency

	commands []loggedCommand
	updates  []protocol.State
}

// An Ending is Finished, or else why a game stopped early or does not count.
type Ending string

// Finished is the Ending of a game that was played to its last tick, with no Stall.
const Finished Ending = "finished"

type loggedCommand struct {
	AtUS int64 `json:"at_us"`
	// QueuedUS is how long it waited for a trace's send opportunity.
	QueuedUS int64 `json:"queued_us,omitzero"`
	// AllowedUS is how far time warp would have gone back for it.
	AllowedUS int64 `json:"allowed_us"`
	protocol.Command
	JudgedOn int     `json:"judged_on"`
	Outcome  outcome `json:"outcome"`
	Points   float64 `json:"points"`
}

func micros(n int64) time.Duration { return time.Duration(n) * time.Microsecond }

// Ticks returns how many ticks were played.
func (l Log) Ticks() int { return len(l.updates) - 1 }

// Score counts the shots that were judged.
func (l Log) Score() targetrange.Score {
	score := targetrange.Score{Points: l.Points}
	for _, command := range l.commands {
		switch command.Outcome {
		case outcome(game.Hit):
			score.Shots++
			score.Hits++
		case outcome(game.Miss), outcome(game.Beaten):
			score.Shots++
		}
	}
	return score
}

// RoundTrip returns the median round trip measured during play, or before play if none was measured during it.
func (l Log) RoundTrip() time.Duration {
	whole, _ := l.medians()
	return whole
}

// Path returns the median round trip of the real path, without the delay that the server added.
func (l Log) Path() time.Duration {
	_, path := l.medians()
	return path
}

func (l Log) medians() (whole, path time.Duration) {
	latencies := l.Latencies
	if i := slices.IndexFunc(latencies, func(m Latency) bool { return m.AtUS >= 0 }); i >= 0 {
		latencies = latencies[i:]
	}
	return Medians(latencies)
}

// replay plays the log's commands in a new game.
func (l Log) replay() *Game {
	r := New(l.Game, l.ID)
	playTo := func(at time.Duration) {
		for r.NextTick() <= at && r.State().Tick < l.Ticks() {
			r.Step()
		}
	}
	for _, command := range l.commands {
		playTo(micros(command.AtUS))
		r.Shoot(Arrival{At: micros(command.AtUS), Queued: micros(command.QueuedUS), Allowed: micros(command.AllowedUS)}, command.Command)
	}
	playTo(l.Game.Length())
	return r
}

// Verify plays the game again from its seed and commands, and returns an error
// unless every update, every verdict and the score are the logged ones.
func (l Log) Verify() error {
	r, worst := l.replay(), Longest(l.Latencies)
	for i, command := range l.commands {
		switch {
		case micros(command.AllowedUS) > Allowance(l.Game, worst, micros(command.QueuedUS)):
			return fmt.Errorf("command %d was allowed more rewind than the latencies and netplay.max_rewind_ms permit", command.Number)
		case i >= len(r.log.commands) || r.log.commands[i].Command != command.Command:
			return fmt.Errorf("command %d is a repeat, or is beyond the game's limit", command.Number)
		case r.log.commands[i] != command:
			ours := r.log.commands[i]
			return fmt.Errorf("command %d comes to %q and %v points on tick %d, but the log has %q and %v on tick %d",
				command.Number, ours.Outcome, ours.Points, ours.JudgedOn, command.Outcome, command.Points, command.JudgedOn)
		}
	}
	for i, update := range l.updates {
		if r.log.updates[i] != update {
			return fmt.Errorf("the update of tick %d is not what the rules give", i)
		}
	}
	if points := r.world.points(); points != l.Points {
		return fmt.Errorf("the commands score %v points, but %v were recorded", points.Float(), l.Points.Float())
	}
	return nil
}

// Recording returns the game that the log's commands give, for watching.
func (l Log) Recording() netplay.Recording {
	r := l.replay()
	recording := netplay.Recording{Game: l.Game, ID: l.ID, Ticks: l.Ticks()}
	if l.Game.Hunt != nil {
		for _, c := range r.log.commands {
			if c.Outcome != outcome(game.Lost) {
				arrival := game.Tick(min(int(micros(c.AtUS)/l.Game.Tick), l.Ticks()))
				recording.Arrivals = append(recording.Arrivals, netplay.Arrival{Tick: arrival, Command: launchOf(c.Command, c.JudgedOn)})
			}
		}
		return recording
	}
	for _, update := range r.log.updates {
		recording.Targets = append(recording.Targets, update.Sighting())
	}
	for _, event := range r.events {
		if verdict, counts := event.Verdict(); counts {
			c := r.log.commands[r.logged[event.Number]]
			recording.Marks = append(recording.Marks, netplay.Mark{Verdict: verdict, Click: c.Click(), At: micros(c.AtUS)})
		}
	}
	return recording
}
