package hunt

import (
	"context"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// A bounder works out the most that any order and drops could score in a game, knowing the future.
//
// A saucer's flight and the player's presses at it do not depend on when it appears. So the bounder
// finds each saucer's possible endings on their own, and joins them by dynamic programming
// over the tick at which the next one appears and what the link carries over to it.
type bounder struct {
	rules   *game.Rules
	player  ai.Player
	weapons int
	exact   bool
	// steady means that a packet's fate is the same whenever it is sent, or is taken to be.
	steady               bool
	diesOnHit, quickExit bool
	// usesCeilings means that there are enough starts for branch and bound to pay.
	usesCeilings bool
	// fullStreak is the shortest that has the highest multiplier.
	fullStreak int

	// gap is from one send to the next, and leastLatency the least that any packet can meet.
	gap, pipelineDelay, leastLatency time.Duration
	longestWait                      time.Duration
	queueLimit, packetBytes          int
	// metered means that a trace says when packets may leave.
	metered    bool
	oneAPacket bool

	// These are of the present game. Only an exact bound has a wire.
	id      game.ID
	wire    *wire.Foresight
	targets []*target
	// soonest has, for each tick, the earliest arrival of what is sent from then on. It is empty on a steady link.
	soonest []time.Duration

	search search
	// best is scratch memory for keepBest, by tick.
	best []weapons.Points
}

func newBounder(c *condition) *bounder { return newBounderOf(c, c.Config.Inexact() == "") }

// newBounderOf returns one that searches if it is to be exact, and otherwise relaxes the game.
func newBounderOf(c *condition, exact bool) *bounder {
	network, arcade := c.Config.Network.Effective(), c.Config.Arcade
	b := &bounder{
		rules: c.rules, player: c.newPlayer(), weapons: len(c.Config.Weapons), exact: exact, steady: !exact || c.Config.steady(),
		diesOnHit: c.Config.Saucer.DiesOnHit, quickExit: arcade.QuickExit, fullStreak: (arcade.MaxMultiplier - 1) * arcade.HitsPerMultiplier,
		gap: sendTime(network), pipelineDelay: c.Config.Pipeline.Delay(),
		longestWait: numeric.FromMillis(network.LongestWaitMS), queueLimit: network.QueueLimit,
		packetBytes: network.HeaderBytes + network.CommandBytes, metered: metered(network),
		oneAPacket: network.CommandsPerPacket == 1, best: make([]weapons.Points, c.rules.Ticks()),
	}
	b.usesCeilings = exact && c.Config.endsVary() && (!b.steady || c.Config.overloaded() && ceilingsFit(c.rules))
	// An exact bound knows each packet's jitter.
	if !network.TracedLatency() && (exact || network.JitterMS == 0) {
		b.leastLatency = network.Wire().Latency
	}
	return b
}

// A carry is what one saucer leaves the next: a link that is busy until some time, and dead
// commands that still wait. Sending those is the only way to make a live one wait on an idle link.
type carry struct {
	freeAt  time.Duration
	booking wire.Booking
	dead    int
	// overdue is empty unless the link has a longest wait.
	overdue deadlines
	streak  int
}

// An ending is one way in which a saucer's time can end.
type ending struct {
	age    game.Tick
	points weapons.Points
	carry  carry
}

// A start is one way to reach a saucer's appearance.
type start struct {
	tick   game.Tick
	points weapons.Points
}

// starts are a saucer's, by what is carried over to it.
type starts map[carry][]start

func (b *bounder) score(ctx context.Context, id game.ID) (weapons.Points, error) {
	b.player.Start(id)
	b.id, b.targets = id, b.targets[:0]
	if b.exact {
		b.wire = b.rules.ForeseeWire(id)
	}
	if !b.steady {
		b.findSoonest()
	}
	if !b.usesCeilings {
		return b.solve(ctx, func(int, starts) {})
	}
	// Branch and bound: a beam search finds a good score, and the full one looks only for better.
	ceilings := b.ceilings()
	good, err := b.solve(ctx, ceilings.keepBeam)
	if err != nil {
		return 0, err
	}
	better, err := b.solve(ctx, func(number int, all starts) { ceilings.keepAbove(good, number, all) })
	return max(good, better), err
}

// solve returns the highest score that can be reached through the starts that prune leaves of each saucer.
func (b *bounder) solve(ctx context.Context, prune func(number int, all starts)) (weapons.Points, error) {
	var most weapons.Points
	present := starts{{}: {{}}}
	for number := 0; len(present) > 0; number++ {
		later := starts{}
		for carried, ways := range present {
			for len(ways) > 0 {
				if err := ctx.Err(); err != nil {
					return 0, err
				}
				alike := b.endAlike(b.target(number), ways)
				for _, end := range b.endings(number, carried, ways[0].tick) {
					most = max(most, b.follow(ways[:alike], end, later))
				}
				ways = ways[alike:]
			}
		}
		for carried, ways := range later {
			later[carried] = b.keepBest(ways)
		}
		prune(number+1, later)
		present = later
	}
	return most, nil
}

// endAlike returns how many of the ways, which are in order of time, have the endings of the first.
func (b *bounder) endAlike(t *target, ways []start) int {
	switch {
	case !b.steady:
		return 1
	case b.diesOnHit || !b.exact:
		return len(ways)
	}
	// The end of the game may cut off some of the hits on a saucer that survives.
	alike := 1
	for alike < len(ways) && ways[alike].tick+t.LastAge() < b.rules.Ticks() {
		alike++
	}
	return alike
}

// endings returns those worth considering for a saucer that appears on that tick.
func (b *bounder) endings(number int, carried carry, appears game.Tick) []ending {
	switch {
	case !b.exact:
		return keepSoonest(b.relaxedEndings(b.target(number)))
	case b.steady:
		return keepSoonest(b.searchEndings(number, carried, appears))
	}
	return b.searchEndings(number, carried, appears)
}

// follow adds the next saucer's starts that an ending leads to, and returns the highest score by then.
func (b *bounder) follow(ways []start, end ending, later starts) (most weapons.Points) {
	reached := later[end.carry]
	for _, way := range ways {
		points := way.points
		if !b.diesOnHit || way.tick+end.age < b.rules.Ticks() {
			points += end.points
		}
		most = max(most, points)
		if tick := way.tick + end.age + b.rules.Respawn(); tick < b.rules.Ticks() {
			reached = append(reached, start{tick, points})
		}
	}
	if reached != nil {
		later[end.carry] = reached
	}
	return most
}
