package report

import (
	"cmp"
	"fmt"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// shortfall says why a policy scores less than the baseline, by what happens to the weapon that loses most.
func shortfall(baseline, rival results.Run) string {
	loss := func(i int) results.Number { return baseline.Weapons[i].Points.Mean - rival.Weapons[i].Points.Mean }
	loser := 0
	for i := range baseline.Weapons {
		if loss(i) > loss(loser) {
			loser = i
		}
	}
	before, after := baseline.Weapons[loser], rival.Weapons[loser]
	takers, kills := lighterGainers(baseline, rival, pointsPerHit(before))

	perGame := func(count int64) string {
		return present.Fixed(results.Number(count)/results.Number(baseline.Games), 1)
	}
	// A cause must account for half of the hits that are missing.
	explains := func(count int64) bool { return count > 0 && 2*count >= before.Hits-after.Hits }
	var cause string
	switch {
	case after.Beaten > before.Beaten && explains(kills):
		cause = fmt.Sprintf("lighter bullets take the kill: %s more times a game, by %s. That leaves fewer saucers for %s",
			perGame(kills), prose.FirstFew(takers), after.Name)
	case explains(after.Lost - before.Lost):
		cause = fmt.Sprintf("%s more shots of %s are dropped or lost in a game", perGame(after.Lost-before.Lost), after.Name)
	case explains(after.Open - before.Open):
		cause = fmt.Sprintf("%s more commands of %s are still waiting when a game ends", perGame(after.Open-before.Open), after.Name)
	case after.WaitMS.Mean > before.WaitMS.Mean:
		cause = fmt.Sprintf("%s waits %s ms and not %s", after.Name, present.Fixed(after.WaitMS.Mean, 1), present.Fixed(before.WaitMS.Mean, 1))
	case after.WaitMS.Mean < before.WaitMS.Mean && explains(after.Misses-before.Misses):
		cause = after.Name + " waits less, and misses more because its shots are early"
	default:
		cause = after.Name + " loses most"
	}
	return fmt.Sprintf("Under %s, %s, so its points a game fall from %s to %s.",
		rival.Policy, cause, present.Fixed(before.Points.Mean, 1), present.Fixed(after.Points.Mean, 1))
}

// lighterGainers returns the weapons that hit more often under the rival and earn fewer points a hit than the limit,
// and how many more hits they have in all.
func lighterGainers(baseline, rival results.Run, than results.Number) (names []string, hits int64) {
	for i, weapon := range rival.Weapons {
		if more := weapon.Hits - baseline.Weapons[i].Hits; more > 0 && pointsPerHit(weapon) < than {
			names = append(names, weapon.Name)
			hits += more
		}
	}
	return names, hits
}

// pointsPerHit is proportional to the points a hit, so it can be compared between runs of as many games.
func pointsPerHit(w results.Weapon) results.Number { return w.Points.Mean / results.Number(w.Hits) }

// sweepShortfall names the conditions in which a policy scores clearly less than the first, and explains the worst.
func sweepShortfall(sweep results.Sweep, g grid) []string {
	gain := func(c int) results.Number { return g.gainOf(c).Points.Mean }
	significant, _ := g.significantGains()
	losses := lists.Where(significant, func(c int) bool { return gain(c) < 0 })
	if len(losses) == 0 {
		return nil
	}
	axis := g.comparedAxis
	worst := slices.MinFunc(losses, func(a, b int) int { return cmp.Compare(gain(a), gain(b)) })
	asRun := func(i int) results.Run {
		weapons := lists.Each(sweep.Conditions[i].Weapons, func(w results.SweptWeapon) results.Weapon {
			return results.Weapon{Name: w.Name, Counts: w.Counts, Points: w.Points, WaitMS: results.Spread{Mean: w.MeanWaitMS}}
		})
		return results.Run{Games: sweep.Games, Policy: string(sweep.Axes.Value(i, axis)), Weapons: weapons}
	}
	return []string{fmt.Sprintf("In %s, a policy scores clearly less than %s, and most so at %s. %s", present.Counted(len(losses), "condition"),
		sweep.Axes[axis].Values[0], sweep.Axes.Describe(worst), shortfall(asRun(sweep.Axes.Baseline(worst, axis)), asRun(worst)))}
}
