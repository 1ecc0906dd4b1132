package hunt

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/runner"
	"saucerhunt/uplink"
)

const (
	// tuningGames is what a tuning counts for in Progress, whatever it turns out to need.
	tuningGames = 80_000
	mostPasses  = 3
)

// A tuner searches for the order of the flows, and the wait after which each is
// dropped, that scores best. It changes one flow at a time, and judges by simulation.
type tuner struct {
	config    Config
	knowledge Knowledge
	condition condition
	// plan holds the games of the latest round, so that the next gets fresh ones.
	plan runner.Plan
	// effort scales the games of a race.
	effort float64
}

func (c *calibrator) tune(ctx context.Context, config Config, knowledge Knowledge) (*Tuning, error) {
	condition, err := newCondition(Condition{Config: config})
	if err != nil {
		return nil, err
	}
	// This seed is beyond those of calibration, and too long for anyone to pick by chance.
	const ownSeeds = 0x7475_6e65 << 32
	t := &tuner{config: config, knowledge: knowledge, condition: condition}
	t.plan = runner.Plan{Seed: ownSeeds + uint64(config.Calibration.Seed), Workers: c.workers}
	// The races' games do not count, but whoever waits hears that work goes on.
	t.plan.Meter = &runner.Meter{Report: func(runner.Progress) { c.meter.Advance(0) }}
	if err := t.gaugeEffort(ctx); err != nil {
		return nil, err
	}
	best, err := t.race(ctx, t.starts(), 1)
	flows, left := len(best.Order), tuningGames
	for pass, changed := 0, true; changed && pass < mostPasses && err == nil; pass++ {
		before := best
		for i := 0; i < flows && err == nil; i++ {
			best, err = t.race(ctx, t.neighbours(best, before.Order[i]), 1)
			step := tuningGames / (mostPasses*flows + 1)
			left -= step
			c.meter.Advance(step)
		}
		changed = !slices.Equal(best.Order, before.Order) || !slices.Equal(best.Limits, before.Limits)
	}
	if err != nil {
		return nil, err
	}

	// The other policies go first, so that a tuning that makes no difference loses to the simplest of them.
	const finalEffort = 6
	var finalists []Tuning
	for _, rival := range Rivals() {
		finalists = append(finalists, Tuning{Follows: rival})
	}
	best, err = t.race(ctx, append(finalists, best), finalEffort)
	c.meter.Advance(left)
	return &best, err
}

// gaugeEffort spends more games where hits are few and so scores are noisy, and fewer where a game is much work.
func (t *tuner) gaugeEffort(ctx context.Context) error {
	const games, usualHits, muchWork, least, most = 16, 30, 800, 1.0 / 8, 4
	tallies, err := t.play(ctx, []Tuning{{Follows: game.Priority}}, games)
	if err != nil {
		return err
	}
	tally := tallies[0]
	if len(t.config.Weapons) == 0 { // worth is a sum over many messages, which the candidates share, so a few games tell them apart
		const usualMessages = 100
		t.effort = max(1.0/48, min(most, usualMessages/float64(t.condition.rules.Messages()+1)))
		return nil
	}
	work := float64(t.condition.rules.Messages()) + float64(tally.Sends)/games
	t.effort = max(least, min(most, usualHits*games/float64(tally.Hits()+1), muchWork/(work+1)))
	return nil
}

// starts returns the orders of priority and of strict, and that of impact with no delay.
func (t *tuner) starts() []Tuning {
	lines, ranks := t.knowledge.allLines(t.config), ranksOf(t.config)
	var starts []Tuning
	for _, key := range []func(uplink.Flow) int64{
		func(flow uplink.Flow) int64 { return int64(lines[flow].PerSecond) },
		func(flow uplink.Flow) int64 { return -ranks[flow] },
		func(flow uplink.Flow) int64 { return -int64(lines[flow].Base) },
	} {
		start := Tuning{DropsAtOnce: true, Limits: slices.Repeat([]time.Duration{NoLimit}, len(lines))}
		for flow := range lines {
			start.Order = append(start.Order, uplink.Flow(flow))
		}
		slices.SortStableFunc(start.Order, func(a, b uplink.Flow) int { return cmp.Compare(key(a), key(b)) })
		starts = append(starts, start)
	}
	return starts
}

// neighbours returns the tuning, and then those that move one flow or change its limit.
func (t *tuner) neighbours(of Tuning, flow uplink.Flow) []Tuning {
	neighbours := []Tuning{of}
	at, last := slices.Index(of.Order, flow), len(of.Order)-1
	// A flow that is never sent has no place to speak of, so moving it sends it again.
	moved := slices.Clone(of.Limits)
	if moved[flow] == NeverSend {
		moved[flow] = NoLimit
	}
	for place := range of.Order {
		const near = 4
		if distance := max(place-at, at-place); distance > 0 && (distance <= near || distance&(distance-1) == 0 || place == 0 || place == last) {
			neighbours = append(neighbours, Tuning{Order: slices.Insert(slices.Delete(slices.Clone(of.Order), at, at+1), place, flow), Limits: moved, DropsAtOnce: true})
		}
	}
	const ms = time.Millisecond
	shortest := []time.Duration{NeverSend, 0}
	if int(flow) >= len(t.config.Weapons) {
		shortest = []time.Duration{34 * ms} // in a real client, a message may wait a frame even on an idle link
	}
	for _, limit := range slices.Concat([]time.Duration{NoLimit}, shortest, []time.Duration{100 * ms, 200 * ms, 400 * ms, 800 * ms}) {
		if limit != of.Limits[flow] {
			limits := slices.Clone(of.Limits)
			limits[flow] = limit
			neighbours = append(neighbours, Tuning{Order: of.Order, Limits: limits, DropsAtOnce: true})
		}
	}
	return neighbours
}

// race plays the candidates on the same fresh games, in rounds that each drop
// the worse half and double the games. The first stays to the end, and wins a tie.
func (t *tuner) race(ctx context.Context, candidates []Tuning, effort float64) (Tuning, error) {
	type racer struct {
		Tuning
		score float64
	}
	racers := make([]racer, len(candidates))
	for i, candidate := range candidates {
		racers[i].Tuning = candidate
	}
	const firstGames, rounds = 48, 5
	games := int(math.Ceil(firstGames * effort * t.effort))
	for round := 0; round < rounds && len(racers) > 1; round++ {
		candidates = candidates[:0:0]
		for _, r := range racers {
			candidates = append(candidates, r.Tuning)
		}
		tallies, err := t.play(ctx, candidates, games)
		if err != nil {
			return Tuning{}, err
		}
		for i := range racers {
			racers[i].score += float64(float64(games) * tallies[i].worth())
		}
		slices.SortStableFunc(racers[1:], func(a, b racer) int { return cmp.Compare(b.score, a.score) })
		// Equal scores over many games are the same behaviour.
		first := racers[0].score
		challengers := slices.CompactFunc(slices.DeleteFunc(racers[1:], func(r racer) bool { return r.score == first }),
			func(a, b racer) bool { return a.score == b.score })
		racers, games = racers[:1+min(len(challengers), len(racers)/2)], 2*games
	}
	if len(racers) > 1 && racers[1].score > racers[0].score {
		return racers[1].Tuning, nil
	}
	return racers[0].Tuning, nil
}

// play returns each candidate's tally on so many fresh games.
func (t *tuner) play(ctx context.Context, candidates []Tuning, games int) ([]*Tally, error) {
	g := &Game{Brief: true}
	for _, candidate := range candidates {
		var err error
		t.knowledge.Tuning = &candidate
		if t.condition.policy, err = t.knowledge.Policy(t.config); err != nil {
			return nil, err
		}
		t.condition.findVolley()
		g.conditions = append(g.conditions, t.condition)
	}
	t.plan.First, t.plan.Last = t.plan.Last+1, t.plan.Last+games
	r := runner.New(g, nil)
	return r.Tallies(), r.Play(ctx, t.plan)
}
