package headless

import (
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/numeric"
	"saucerhunt/results"
	"saucerhunt/results/exact"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// These functions turn exact sums into estimates.

func runOf(config hunt.Config, tally *hunt.Tally) results.Run {
	run := results.Run{Setting: settingOf(config), Flows: flowsOf(config, tally), Points: pointsOf(tally), Uplink: uplinkOf(tally)}
	run.Uplink.Load = loadOf(config, tally)
	if run.Flows != nil {
		run.Worth, run.Both = new(inPoints(tally.Worth)), new(inPoints(tally.Both))
	}
	for i, weapon := range config.Weapons {
		run.Weapons = append(run.Weapons, weaponOf(weapon.Name, &tally.Weapons[i]))
	}
	return run
}

// totalWorthOf returns the worth of all flows, and that and the points together. If some of the
// games were stored by version 0.1.0, which kept only each flow's worth, they have no intervals.
func totalWorthOf(config hunt.Config, t *hunt.Tally) (worth, both results.Estimate) {
	if t.Worth.Count() == t.Points.Count() {
		return inPoints(t.Worth), inPoints(t.Both)
	}
	worth.CI95 = results.Undefined()
	for i := range t.Flows {
		worth.Mean += inPoints(t.Flows[i].Worth).Mean
	}
	if both = worth; len(config.Weapons) > 0 {
		both.Mean += inPoints(t.Points).Mean
	}
	return worth, both
}

func inPoints(sample exact.Sample) results.Estimate {
	return results.MeanOf(sample).Per(float64(weapons.Point))
}

func pointsOf(t *hunt.Tally) results.Estimate { return inPoints(t.Points).RestingOn(t.Hits()) }

func countsOf(o *hunt.Outcomes) results.Counts {
	return results.Counts{Shots: o.Shots(), Hits: o.Count[game.Hit], Misses: o.Count[game.Miss], Beaten: o.Count[game.Beaten], Lost: o.Count[game.Lost]}
}

func weaponOf(name string, w *hunt.WeaponTally) results.Weapon {
	counts := countsOf(&w.Total)
	return results.Weapon{
		Name:     name,
		Counts:   counts,
		Hopeless: w.Total.Hopeless,
		Open:     w.Total.Count[game.Queued] + w.Total.Count[game.Sent],
		Accuracy: results.RatioOf(w.Accuracy).RestingOn(min(counts.Hits, counts.Shots-counts.Hits)),
		Points:   inPoints(w.Points).RestingOn(counts.Hits),
		WaitMS:   results.SpreadOf(&w.Waits),
	}
}

func sweptWeaponOf(weapon weapons.Config, w *hunt.WeaponTally) results.SweptWeapon {
	result, damage := weaponOf(weapon.Name, w), results.Number(weapon.Damage)
	swept := results.SweptWeapon{Name: weapon.Name, Counts: result.Counts, Accuracy: result.Accuracy, Points: result.Points}
	swept.ExpectedImpact = results.Estimate{Mean: damage * result.Accuracy.Mean, CI95: damage * result.Accuracy.CI95}
	if w.MeanWait != (exact.Ratio{}) || result.Shots == 0 {
		swept.MeanWaitMS = results.Number(w.MeanWait.Value())
	}
	return swept
}

func uplinkOf(t *hunt.Tally) results.Uplink {
	sends := results.Number(t.Sends)
	return results.Uplink{
		Busyness: results.Busyness{
			Sends:          t.Sends,
			ContendedShare: results.Number(t.Contended) / sends,
			MaxDepth:       t.MaxDepth,
		},
		RoundedShare:    results.Number(t.Rounded) / sends,
		LengthenedShare: results.Number(t.Lengthened) / sends,
		RoundingMS:      results.Number(t.RoundingMicros) / results.Number(t.Rounded) / 1000,
	}
}

func flowsOf(config hunt.Config, t *hunt.Tally) []results.Flow {
	var flows []results.Flow
	for i, f := range t.Flows {
		flow := results.Flow{
			Name: config.Flows[i].Name, Messages: f.Made, Arrived: f.Arrived, Dropped: f.Dropped, Lost: f.Sent - f.Arrived, Unsent: f.Made - f.Sent - f.Dropped,
			MeanWaitMS: results.Number(f.MeanWait.Value()), LongestWaitMS: results.Undefined(), Worth: inPoints(f.Worth),
			Delivered: results.Number(f.Arrived) / results.Number(f.Made), LatestOnly: config.Flows[i].LatestOnly,
			MedianAgeMS: results.Number(f.Ages.PercentileMS(50)), P95AgeMS: results.Number(f.Ages.PercentileMS(95)),
		}
		unqueued := config.Flows[i].Curve().At(numeric.FromMillis(config.Network.Effective().LatencyMS))
		flow.WorthShare = flow.Worth.Mean * results.Number(f.Worth.Count()) / results.Number(f.Made) / (results.Number(unqueued) / results.Number(link.ImpactsPerPoint))
		if config.Flows[i].NeverDrop {
			flow.Unkept = f.Unkept
		}
		if f.Sent > 0 {
			flow.LongestWaitMS = results.Number(numeric.Millis(f.LongestWait))
		}
		flows = append(flows, flow)
	}
	return flows
}

// looseGainOf estimates the difference of the i-th pair, whose sides could differ however idle the queue is.
func looseGainOf(r *runner.Runner[*hunt.Tally], i int) results.Gain {
	pair := r.Pairs()[i]
	return results.GainOf(r.Differences()[i], float64(weapons.Point), r.Tallies()[pair.Baseline].Hits(), pair.Rival == pair.Baseline)
}

// gainOf estimates the difference of the i-th pair, whose baseline has that config.
func gainOf(r *runner.Runner[*hunt.Tally], i int, config hunt.Config) results.Gain {
	if len(config.Weapons) == 0 {
		return looseGainOf(r, i)
	}
	pair := r.Pairs()[i]
	baseline := r.Tallies()[pair.Baseline]
	orderMatters := config.Network.Limited() || config.Saucer.DiesOnHit || config.Arcade.Streaks()
	dropsAlike := r.Tallies()[pair.Rival].Sends == baseline.Sends
	mustTie := pair.Rival == pair.Baseline || dropsAlike && (baseline.Contended == 0 || !orderMatters)
	return results.GainOf(r.Differences()[i], float64(weapons.Point), baseline.Hits(), mustTie)
}
