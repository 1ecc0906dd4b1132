package uplink

import (
	"math/bits"
	"slices"
	"time"
)

// Futures is a set of the 64 equally likely ways in which an Outlook thinks that things may go: bit k stands for the k-th.
type Futures uint64

// AllFutures is certainty.
const AllFutures = ^Futures(0)

// Count returns how many there are, as a factor for an Impact.
func (f Futures) Count() Impact { return Impact(bits.OnesCount64(uint64(f))) }

// A Prospect is what a command may come to, if it leaves at some time.
type Prospect struct {
	// It succeeds in these Futures, and then brings its Worth. Keep that, and Cost, within ±2⁴⁸.
	Futures Futures
	Worth   Impact
	// Cost is paid in any case.
	Cost Impact
	// Commands with the same Prize, if it is above 0, compete for it, as shots do for one kill. In each
	// future only one of them succeeds: the first by At, and of those the first to leave.
	Prize int
	At    time.Duration
}

// An Outlook is a game's own judgement of its commands. Like a Policy, it must neither change nor keep a Backlog.
type Outlook interface {
	// Prospect returns that of a waiting command, if it leaves at a time that is not before backlog.Now.
	Prospect(backlog *Backlog, command *Ticket, leaves time.Duration) Prospect
	// Hopeless reports whether it is certain that the command can do no good.
	Hopeless(backlog *Backlog, command *Ticket) bool
	// UnderWay appends the prospects of the commands that have left and may still take a Prize.
	UnderWay(backlog *Backlog, prospects []Prospect) []Prospect
}

// Deadlines is the Outlook in which a command brings its own Worth if it leaves by its Deadline, and otherwise nothing.
type Deadlines struct{}

// Prospect implements Outlook.
func (Deadlines) Prospect(_ *Backlog, command *Ticket, leaves time.Duration) Prospect {
	if command.Deadline > 0 && leaves > command.Deadline {
		return Prospect{}
	}
	return Prospect{Futures: AllFutures, Worth: command.Worth}
}

// Hopeless implements Outlook.
func (Deadlines) Hopeless(backlog *Backlog, command *Ticket) bool {
	return command.Deadline > 0 && backlog.Now > command.Deadline
}

// UnderWay implements Outlook.
func (Deadlines) UnderWay(_ *Backlog, prospects []Prospect) []Prospect { return prospects }

// ByCurves returns the Outlook in which a command brings what its flow's curve says at its delay. Keep the curves within ±2⁴⁸.
//
// Flow i's command costs costs[i], if there are so many: what those still to come will lose while it keeps the
// link busy. One that can never again bring more than that is hopeless.
func ByCurves(forecast Forecast, costs []Impact) Outlook {
	return &byCurves{forecast.clone(), slices.Clone(costs), forecast.patience(costs)}
}

type byCurves struct {
	Forecast
	costs    []Impact
	patience patience
}

func (c *byCurves) Prospect(_ *Backlog, command *Ticket, leaves time.Duration) Prospect {
	return Prospect{Futures: AllFutures, Worth: c.impact(command, leaves), Cost: of(c.costs, command.Flow)}
}

func (c *byCurves) Hopeless(backlog *Backlog, command *Ticket) bool {
	return c.patience.spent(command.Flow, command.Age(backlog.Now))
}

func (*byCurves) UnderWay(_ *Backlog, prospects []Prospect) []Prospect { return prospects }

// LookaheadOptions describes a Lookahead. The zero value goes by each command's Worth and Deadline.
type LookaheadOptions struct {
	// Outlook is Deadlines if it is nil.
	Outlook Outlook
	// DiscountPercent is how much less each further packet counts, since commands yet
	// to come may take its place. Use about 10 where they come at random, and 0 where they do not.
	DiscountPercent int
	// Spacing is the least time expected between packets, for a link that is slower than its Options say.
	Spacing time.Duration
	// Jitter is the standard deviation of a packet's delay. It lets a command overtake another on the way to a Prize.
	Jitter time.Duration
	// Quick leaves out the moves and swaps, which is about half of the work. They matter most with sharp deadlines.
	Quick bool
}

// Lookahead returns the policy that values each waiting command at each place in the queue, and sends the first
// of the best order that it finds. It drops a command that is hopeless, and when sending any would do harm.
//
// It plans up to MostPlanned commands, the most valuable and the most urgent among the 512 oldest and the 512 newest.
// From the most valuable down, it inserts each at its best place, and then moves or swaps them while that helps.
// Once warm it allocates nothing, and queues on different goroutines can share it.
func Lookahead(options LookaheadOptions) Policy {
	if options.Outlook == nil {
		options.Outlook = Deadlines{}
	}
	return newLookahead(options)
}
