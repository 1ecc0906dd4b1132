package reproduce

import (
	"fmt"
	"math"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

func gainPercent(c policyPair) results.Number { return c.gain.Percent.Mean }

func signedPercent(n results.Number) string {
	if !n.Defined() {
		return percent(n)
	}
	return fmt.Sprintf("%+.1f%%", n)
}

func percentWithInterval(e results.Estimate) string {
	if !e.Mean.Defined() {
		return percent(e.Mean)
	}
	return present.WithInterval(e, "%")
}

func percentGained(c policyPair) string { return percentWithInterval(c.gain.Percent) }

// keptBy is the share of Figure 7's largest gain, in points, that a variant keeps.
func (s *Study) keptBy(variant int) results.Number {
	return s.queues[variant].heaviest().gain.Points.Over(s.queues[asInPaper].heaviest().gain.Points)
}

// gainClaims are about the size of priority's gain.
func (s *Study) gainClaims() []claim {
	panels := s.queues[asInPaper].panels
	heaviest := s.queues[asInPaper].heaviest()
	best := slices.Max(lists.Each(slices.Concat(panels[:]...), gainPercent))
	rises := count{of: len(panels[damage]) - 1}
	for i, c := range panels[damage][1:] {
		if gainPercent(c) > gainPercent(panels[damage][i]) {
			rises.yes++
		}
	}
	// Each panel starts with equal weapons, which no claim about a difference is about.
	gains := func(t trait) []results.Number { return lists.Each(panels[t][1:], gainPercent) }
	small := func(t trait) judgement {
		return generally(countOf(gains(t), func(gain results.Number) bool { return abs(gain) < 5 }).share(), "the gain is within ±5%").needing(gains(t)...)
	}
	narrow, wide := panels[area][1], panels[area][len(panels[area])-1]
	return []claim{
		{
			Section: "1", Says: "Priority improves the score by up to 100%", Paper: "100%; section 8 says 150%",
			Ours: percent(best/100) + " at most in Figure 7", judgement: near(best, 100),
		},
		{
			Section: "1", Says: "The gain grows with impact", Paper: "no figure", Ours: "from damage 2 to 16, " + fromTo(gains(damage), signedPercent),
			judgement: generally(rises.share(), "each doubling of the damage raises the gain").needing(gains(damage)...),
		},
		{
			Section: "1", Says: "The gain grows with precision", Paper: "no figure; section 6.2 says otherwise",
			Ours: fmt.Sprintf("%s when the second weapon's area is 6, and %s when it is 12", percentGained(narrow), percentGained(wide)),
			judgement: given("the gain at area 6 is the higher by more than both intervals",
				gainPercent(narrow)-narrow.gain.Percent.CI95 > gainPercent(wide)+wide.gain.Percent.CI95).needing(narrow.gain.Percent.CI95, wide.gain.Percent.CI95),
		},
		{
			Section: "1, 6.2", Says: "Ordering weapons that differ in speed gains little", Paper: "no figure",
			Ours: fromTo(gains(speed), signedPercent), judgement: small(speed),
		},
		{
			Section: "6.2", Says: "Ordering weapons that differ in area gains little", Paper: "no figure",
			Ours: fromTo(gains(area), signedPercent), judgement: small(area),
		},
		{
			Section: "6.2", Says: "Ordering weapons that differ in damage can gain much", Paper: "no figure", Ours: percentGained(heaviest) + " at damage 16",
			judgement: given("that gain is over 25%, with p < 0.05", gainPercent(heaviest) > 25 && isSignificant(heaviest.gain)).
				needing(heaviest.gain.P, gainPercent(heaviest)),
		},
		{
			Section: "8", Says: "Priority improves the score by about 150%", Paper: "150%; section 1 says 100%",
			Ours: percent(best/100) + " at most in Figure 7", judgement: near(best, 150),
		},
	}
}

// queueClaims are about why priority gains.
func (s *Study) queueClaims() []claim {
	panels, salvo := s.queues[asInPaper].panels, s.salvos[salvoSurviving]
	all := slices.Concat(panels[:]...)
	isNoLoss := func(c policyPair) bool { return c.gain.Points.Mean >= 0 || !isSignificant(c.gain) }
	var variants []policyPair
	for _, variant := range s.queues[asInPaper+1:] {
		variants = append(variants, slices.Concat(variant.panels[:]...)...)
	}
	noLoss, noLossElsewhere := countOf(all, isNoLoss), countOf(variants, isNoLoss)
	// Areas 4 and 6 are the two different weapons of Figure 7 whose slopes are nearest.
	swapped := s.queues[reversed].panels[area][1].fifo.Over(s.queues[listed].panels[area][1].fifo) - 1
	cleared := countOf(s.contended, func(share results.Number) bool { return share < 0.05 })
	speeds := speed.values()
	speedRange := results.Number(speeds[len(speeds)-1] / speeds[0])
	const figure7Games = 100
	relativeCI := func(c policyPair) results.Number { return results.Estimate{Mean: c.fifo.CI95}.Over(c.fifo) }
	spread := median(lists.Each(all, relativeCI)) * results.Number(math.Sqrt(float64(s.games)/figure7Games))
	return []claim{
		{
			Section: "6.1", Says: "Ordering by expected impact does at least as well as FIFO", Paper: "no figure",
			Ours: fmt.Sprintf("in %s settings of Figure 7, and %s of its variants; with slow saucers, "+
				"whose lines do not fall, we send the heavier first, and the gain at damage 16 is %s",
				noLoss, noLossElsewhere, percentGained(s.queues[slow].heaviest())),
			judgement: given("priority never scores less with p < 0.05 in Figure 7, and never does in its variants",
				noLoss.yes == noLoss.of, noLossElsewhere.yes == noLossElsewhere.of).needing(s.queues[asInPaper].heaviest().gain.P),
		},
		{
			Section: "6.2", Says: "Speed gains little because the queue clears between the two shots", Paper: "no queue",
			Ours:      fromTo(s.contended, percent) + " of sends still had a choice, by the second weapon's speed",
			judgement: generally(cleared.share(), "under 5% of sends have a choice").needing(s.contended...),
		},
		{
			Section: "6.2", Says: "With actions taken together, ordering by speed should gain something", Paper: "a conjecture",
			Ours: "our AI fires different speeds together only when it is late", judgement: beyondTheData("The paper describes no such game."),
		},
		{
			Section: "6.2", Says: "Damage gains because the heavy bullet is spared delay", Paper: "the explanation given",
			Ours: fmt.Sprintf("%s of the gain remains when saucers survive hits, and %s with no gap", percent(s.keptBy(surviving)), percent(s.keptBy(noGap))),
			judgement: given("over half remains when saucers survive and under half with no gap",
				s.keptBy(surviving) > 0.5, s.keptBy(noGap) < 0.5).needing(s.keptBy(surviving), s.keptBy(noGap)),
		},
		{
			Section: "6.2", Says: "When slopes are alike, the order does not matter", Paper: "no difference",
			Ours: fmt.Sprintf("areas 4 and 6 have slopes of %.2f and %.2f a second, and which goes first changes the score by %s",
				slopePerSecond(s.impact.of(0.25, 4)), slopePerSecond(s.impact.of(0.25, 6)), signedPercent(100*swapped)),
			judgement: given("that change is within ±5%", abs(swapped) < 0.05).needing(swapped),
		},
		{
			Section: "6.2", Says: "When slopes differ, the steeper action should go first", Paper: "no figure",
			Ours:      percentGained(salvo) + " in salvo with surviving saucers, where only delay counts",
			judgement: given("priority gains there, with p < 0.05", salvo.gain.Points.Mean > 0 && isSignificant(salvo.gain)).needing(salvo.gain.P),
		},
		{
			Section: "6.2", Says: "Figure 7's fastest weapon is over 30 times as fast as the first", Paper: "over 30",
			Ours: fmt.Sprintf("%v, from the paper's own list of speeds", speedRange), judgement: given("the ratio is over 30", speedRange > 30),
		},
		{
			Section: "6.2", Says: "Figure 7's intervals are mostly too small to see", Paper: "with 100 games",
			Ours:      "scaled to 100 games, the median half-width is " + percent(spread) + " of the score",
			judgement: beyondTheData("That depends on the size of plots that we have not seen."),
		},
	}
}
