package headless

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/uplink"
)

const (
	// tuningGames is what a tuning counts for in Progress, whatever it turns out to need.
	tuningGames = 80_000
	mostPasses  = 3

	noLimit   time.Duration = math.MaxInt64
	neverSend time.Duration = -1
)

// A tuner searches for the order of the flows, and the wait after which each is
// dropped, that scores best. It changes one flow at a time, and judges by simulation.
type tuner struct {
	config    Config
	knowledge Knowledge
	condition condition
	trial     trial
	// effort scales the games of a race.
	effort float64
}

func (c *calibrator) tune(ctx context.Context, config Config, knowledge Knowledge) (*Tuning, error) {
	condition, err := newCondition(config)
	if err != nil {
		return nil, err
	}
	// This seed is beyond those of calibration, and too long for anyone to pick by chance.
	const ownSeeds = 0x7475_6e65 << 32
	t := &tuner{config: config, knowledge: knowledge, condition: condition}
	t.trial = trial{seed: ownSeeds + uint64(config.Calibration.Seed), workers: c.workers, meter: &meter{}, brief: true}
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
			c.meter.advance(step)
		}
		changed = !slices.Equal(best.Order, before.Order) || !slices.Equal(best.Limits, before.Limits)
	}
	if err != nil {
		return nil, err
	}

	// The other policies go first, so that a tuning that makes no difference loses to the simplest of them.
	const finalEffort = 6
	var finalists []Tuning
	for _, ordering := range orderings() {
		finalists = append(finalists, Tuning{Follows: ordering})
	}
	best, err = t.race(ctx, append(finalists, best), finalEffort)
	c.meter.advance(left)
	return &best, err
}

// gaugeEffort spends more games where hits are few and so scores are noisy, and fewer where a game is much work.
func (t *tuner) gaugeEffort(ctx context.Context) error {
	const games, usualHits, muchWork, least, most = 16, 30, 800, 1.0 / 8, 4
	totals, err := t.play(ctx, []Tuning{{Follows: game.Priority}}, games)
	if err != nil {
		return err
	}
	tally := &totals.conditions[0]
	work := float64(t.condition.rules.Messages()) + float64(tally.sends)/games
	t.effort = max(least, min(most, usualHits*games/float64(tally.hits()+1), muchWork/(work+1)))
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
		start := Tuning{Limits: slices.Repeat([]time.Duration{noLimit}, len(lines))}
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
	if moved[flow] == neverSend {
		moved[flow] = noLimit
	}
	for place := range of.Order {
		const near = 4
		if distance := max(place-at, at-place); distance > 0 && (distance <= near || distance&(distance-1) == 0 || place == 0 || place == last) {
			neighbours = append(neighbours, Tuning{Order: slices.Insert(slices.Delete(slices.Clone(of.Order), at, at+1), place, flow), Limits: moved})
		}
	}
	const ms = time.Millisecond
	for _, limit := range []time.Duration{noLimit, neverSend, 0, 100 * ms, 200 * ms, 400 * ms, 800 * ms} {
		if isWeapon := int(flow) < len(t.config.Weapons); limit != of.Limits[flow] && (isWeapon || limit != neverSend) {
			limits := slices.Clone(of.Limits)
			limits[flow] = limit
			neighbours = append(neighbours, Tuning{Order: of.Order, Limits: limits})
		}
	}
	return neighbours
}

// race plays the candidates on the same fresh games, in rounds that each drop
// the worse half and double the games. The first stays to the end, and wins a tie.
func (t *tuner) race(ctx context.Context, candidates []Tuning, effort float64) (Tuning, error) {
	type runner struct {
		Tuning
		score float64
	}
	runners := make([]runner, len(candidates))
	for i, candidate := range candidates {
		runners[i].Tuning = candidate
	}
	const firstGames, rounds = 48, 5
	games := int(math.Ceil(firstGames * effort * t.effort))
	for round := 0; round < rounds && len(runners) > 1; round++ {
		candidates = candidates[:0:0]
		for _, r := range runners {
			candidates = append(candidates, r.Tuning)
		}
		totals, err := t.play(ctx, candidates, games)
		if err != nil {
			return Tuning{}, err
		}
		for i := range runners {
			runners[i].score += float64(float64(games) * totals.conditions[i].worth())
		}
		slices.SortStableFunc(runners[1:], func(a, b runner) int { return cmp.Compare(b.score, a.score) })
		// Equal scores over many games are the same behaviour.
		first := runners[0].score
		challengers := slices.CompactFunc(slices.DeleteFunc(runners[1:], func(r runner) bool { return r.score == first }),
			func(a, b runner) bool { return a.score == b.score })
		runners, games = runners[:1+min(len(challengers), len(runners)/2)], 2*games
	}
	if len(runners) > 1 && runners[1].score > runners[0].score {
		return runners[1].Tuning, nil
	}
	return runners[0].Tuning, nil
}

func (t *tuner) play(ctx context.Context, candidates []Tuning, games int) (totals, error) {
	t.trial.skipped, t.trial.games, t.trial.conditions = t.trial.skipped+t.trial.games, games, nil
	for _, candidate := range candidates {
		var err error
		t.knowledge.Tuning = &candidate
		if t.condition.policy, err = t.knowledge.Policy(t.config); err != nil {
			return totals{}, err
		}
		t.trial.conditions = append(t.trial.conditions, t.condition)
	}
	return t.trial.play(ctx)
}
