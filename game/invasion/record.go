package invasion

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/weapons"
)

// A Record is all that has happened in a game.
type Record struct {
	// Saucers has all of the game's, so it is for drawing and not for players.
	Saucers []Saucer
	// Commands is in the order of pressing. Index 0 is no command.
	Commands []Command
	Events   []Event
	// Voice is the points of the voice messages. CityBonus and ThriftBonus come at the end, if a city stands and any boss has fallen.
	Voice, CityBonus, ThriftBonus weapons.Points
	// Sends counts the commands that were sent, and Contended those chosen from two or more.
	Sends, Contended, MaxDepth int
	Passed, BossEscaped        bool
}

// A State is how far a command has got.
type State uint8

// The states. Those from Hit on are final.
const (
	Queued State = iota
	Sent
	// Active is a bullet in the air, or a shield that is up.
	Active
	// Hit is a bullet that did damage, a shield that stopped a bomb, or a move that arrived.
	Hit
	Miss
	Lost
	Dropped
	// Replaced is a move that gave way to a newer one.
	Replaced
)

// A Command is one move, shot or shield.
type Command struct {
	Action  Action
	State   State
	Pressed game.Tick
	// Aim is where the ghost was.
	Aim weapons.Distance
	// Wait is its time in the queue, once it has left.
	Wait time.Duration
	// Arrived is the tick on which it acted, or 0. A bullet then left the ship at From, and climbed at X.
	Arrived game.Tick
	From, X weapons.Distance
	Points  weapons.Points

	// Worth is what the client expected of it, if it took at most Slack ticks from its press to the server.
	Worth weapons.Points
	Slack game.Tick
	// Target is the saucer or the bomb that it was meant for, or −1. City is a shield's.
	Target, City int

	// arrives is when its first copy does. copies counts those that have yet to leave, and lastLeft is when the last did.
	arrives, lastLeft time.Duration
	copies            int
}

// An EventKind is something to see and hear.
type EventKind uint8

// The kinds of event.
const (
	Pressed EventKind = iota
	Refused           // a press of something that is not ready
	Launched
	Blast     // Count is the kills
	Destroyed // of a saucer; Count is its place in the chain
	Deflected // by armour
	BombDropped
	ShieldRaised
	Blocked // Count is 1 for a late shield
	CityHit
	// Lagged is a command that has failed by the network's fault.
	Lagged
)

// An Event is one moment of a game.
type Event struct {
	Kind EventKind
	Tick game.Tick
	X    weapons.Distance
	Row  int
	// Command and Saucer are indexes in the record, as far as they apply.
	Command, Saucer int
	Count           int
	// Points are scored, or if Lagged lost for a Cause.
	Points weapons.Points
	Cause  Cause
}

// An ActionScore is one action's part of a game. Commands that were still under way at the end are not counted, but every voice message is.
type ActionScore struct {
	// Commands are the Hits, the Lost, the Dropped, which includes the replaced, and the misses.
	Commands, Hits, Lost, Dropped int
	Points                        weapons.Points
	// Waited is the time in the queue of the Sent.
	Sent   int
	Waited time.Duration
}

// Scores returns each action's, in the order of Rules.ActionNames.
func (w *World) Scores() []ActionScore {
	scores := make([]ActionScore, w.rules.Move()+2)
	for i := 1; i < len(w.record.Commands); i++ {
		c := &w.record.Commands[i]
		score := &scores[c.Action]
		score.Points += c.Points
		if c.State >= Hit {
			score.Commands++
		}
		switch c.State {
		case Hit:
			score.Hits++
		case Lost:
			score.Lost++
		case Dropped, Replaced:
			score.Dropped++
		default:
		}
		if c.State != Queued && c.State < Dropped {
			score.Sent++
			score.Waited += c.Wait
		}
	}
	for _, voice := range w.link.Flows() {
		life := w.rules.Voice[0].Life()
		inTime := lists.Where(voice.Ages, func(age time.Duration) bool { return age < life })
		scores[len(scores)-1] = ActionScore{
			Commands: voice.Made, Hits: len(inTime), Lost: voice.Sent - len(voice.Ages), Dropped: voice.Dropped,
			Points: w.record.Voice, Sent: voice.Sent, Waited: voice.Waited,
		}
	}
	return scores
}
