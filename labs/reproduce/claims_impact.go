package reproduce

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

func (s *Study) claims() []claim {
	claims := slices.Concat(s.backgroundClaims(), s.fitClaims(), s.traitClaims(), s.queueClaims(), s.gainClaims(), s.shapeClaims())
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(a.Section, b.Section) })
	return claims
}

func (s *Study) backgroundClaims() []claim {
	g := s.impact
	losses := lists.Each(g.curves, func(c curve) results.Number { return c.lostBy(99) })
	slopes := lists.Each(g.curves, slopePerSecond)
	sharp, blunt := g.of(4, 0).lostBy(165), g.of(0.25, 10).lostBy(165)
	hours := results.Number(len(g.curves)*len(g.curves[0].delays)) * paperGames * gameSeconds / 3600
	const cited = "The paper cites this from studies of other games and networks."
	return []claim{
		{
			Section: "1", Says: "Each 100 ms of latency costs players a share of their performance", Paper: "5% to 50%; 25% in cloud games",
			Ours: "the first 99 ms cost our weapons " + fromTo(losses, percent), judgement: beyondTheData(cited),
		},
		{
			Section: "1, 6.2", Says: "Uplinks are narrow and shared, so commands wait at the client", Paper: "about 10 packets a second; pings near 50 ms",
			Ours: "taken as given: a gap of 99 ms and a latency of 66 ms", judgement: beyondTheData(cited),
		},
		{
			Section: "1", Says: "Actions differ in how much latency harms them", Paper: "no figure",
			Ours:      "slopes from " + fromTo(slopes, decimals(2)) + " a second",
			judgement: given("the steepest slope is over twice the gentlest", abs(quantile(0, slopes)) > 2*abs(quantile(1, slopes))),
		},
		{
			Section: "1", Says: "Precise, urgent actions suffer from moderate latency; others do not", Paper: "no figure",
			Ours:      fmt.Sprintf("165 ms take %s of the accuracy at speed 4 and area 0, and %s at speed 0.25 and area 10", percent(sharp), percent(blunt)),
			judgement: given("the first loses over a tenth and the second under a tenth", sharp > 0.1, blunt < 0.1).needing(sharp, blunt),
		},
		{
			Section: "1, 5", Says: "The sweep amounts to years of play", Paper: "about 60,000 hours",
			Ours: fmt.Sprintf("%s hours, at the paper's 1,000 games a condition", present.Count(int(hours))), judgement: near(hours, 60_000),
		},
		{
			Section: "7, 8", Says: "The results and the method carry over to other games", Paper: "left as future work",
			Ours: "not tried; 'saucerhunt fit' applies the method to any game's data", judgement: beyondTheData("One game cannot show it."),
		},
	}
}

// The paper's games.
const paperGames, gameSeconds = 1000, 90

func slopePerSecond(c curve) results.Number { return results.Number(1000 * c.line.Slope) }

func fitsExponential(c curve) bool { return c.exponentialLead() > 0 }

func (s *Study) fitClaims() []claim {
	curves := s.impact.curves
	within := func(r results.Number) count {
		return countOf(curves, func(c curve) bool { return results.Number(c.line.R) <= r })
	}
	falling := countOf(curves, func(c curve) bool { return c.line.Slope < 0 })
	weakest := slices.SortedFunc(slices.Values(curves), func(a, b curve) int { return cmp.Compare(b.line.R, a.line.R) })[:3]
	slowAndPrecise := countOf(weakest, func(c curve) bool { return c.weapon.Speed < 1 && c.weapon.AoE == 0 })
	better, lead := countOf(curves, fitsExponential), median(lists.Each(curves, curve.exponentialLead))
	fast := countOf(lists.Where(curves, fitsExponential), func(c curve) bool { return c.weapon.Speed >= 2 })
	return []claim{
		{
			Section: "1, 7, 8", Says: "Expected impact falls about linearly with delay", Paper: "for most actions", Calibrated: true,
			Ours: within(-0.8).String() + " weapons", judgement: generally(within(-0.8).share(), "r is −0.8 or stronger"),
		},
		{
			Section: "1, 7", Says: "An exponential fits slightly better than a line", Paper: "no figure",
			Ours:      fmt.Sprintf("better for %s weapons; R² differs by a median of %+.3f", better, lead),
			judgement: given("it is better for most weapons and the median difference in R² is under 0.1", better.share() > 0.5 && abs(lead) < 0.1).needing(lead),
		},
		{
			Section: "5.1", Says: "Every weapon's expected impact falls with delay", Paper: "all 77", Calibrated: true,
			Ours: falling.String(), judgement: given("every slope is negative", falling.yes == falling.of),
		},
		{
			Section: "5.1", Says: "Four in five weapons have r of −0.9 or stronger", Paper: "80%", Calibrated: true,
			Ours: fmt.Sprintf("%s (%s)", percent(within(-0.9).share()), within(-0.9)), judgement: near(within(-0.9).share(), 0.8),
		},
		{
			Section: "5.1", Says: "Nearly all have r of −0.8 or stronger", Paper: "95%", Calibrated: true,
			Ours: fmt.Sprintf("%s (%s)", percent(within(-0.8).share()), within(-0.8)), judgement: near(within(-0.8).share(), 0.95),
		},
		{
			Section: "5.1", Says: "The weakest correlation is about −0.6", Paper: "-0.6", Calibrated: true,
			Ours: present.Fixed(results.Number(weakest[0].line.R), 2) + ", which varies much by seed", judgement: near(results.Number(weakest[0].line.R), -0.6),
		},
		{
			Section: "5.1", Says: "The weakest correlations belong to slow, precise weapons", Paper: "speed under 1 and area 0", Calibrated: true,
			Ours:      fmt.Sprintf("the weakest three are %s; %s; %s", nameOf(weakest[0]), nameOf(weakest[1]), nameOf(weakest[2])),
			judgement: generally(slowAndPrecise.share(), "each of the weakest three is such a weapon"),
		},
		{
			Section: "5.1", Says: "The exponential is better only for fast weapons", Paper: "no figure",
			Ours:      fmt.Sprintf("%s for which it is better have speed 2 or more", fast),
			judgement: generally(fast.share(), "a weapon for which it is better has speed 2 or more"),
		},
	}
}

func nameOf(c curve) string { return fmt.Sprintf("speed %v, area %v", c.weapon.Speed, c.weapon.AoE) }

// above counts the delays at which one curve is higher than another.
func above(high, low curve) count {
	return countOf(high.delays, func(delay float64) bool { return high.at(delay) > low.at(delay) })
}

// traitClaims are about what damage, speed and area of effect each do to a curve.
func (s *Study) traitClaims() []claim {
	g := s.impact
	steeper := func(a, b curve) results.Number { return b.overSlope(results.Number(a.line.Slope)) }
	slopes := func(a, b curve) string {
		return fmt.Sprintf("%.3f against %.3f a second", slopePerSecond(a), slopePerSecond(b))
	}
	bySpeed := lists.Each(g.areas, func(aoe float64) results.Number { return steeper(g.of(4, aoe), g.of(0.25, aoe)) })
	byPrecision := lists.Each(g.speeds, func(speed float64) results.Number { return steeper(g.of(speed, 0), g.of(speed, 10)) })
	fasterIsSteeper := countOf(g.areas, func(aoe float64) bool { return g.of(4, aoe).line.Slope < g.of(0.25, aoe).line.Slope })
	preciseIsSteeper := countOf(byPrecision, func(ratio results.Number) bool { return ratio > 1 })
	unaffected := countOf(byPrecision, func(ratio results.Number) bool { return abs(ratio-1) <= 0.1 })
	widerIsHigher := countOf(g.speeds, func(speed float64) bool { return g.of(speed, 10).line.Intercept > g.of(speed, 0).line.Intercept })
	tripled := steeper(s.damages[1], s.damages[0])
	byDamage := steeper(s.damages[2], s.damages[0])
	byArea := results.Number(math.Exp(math.Abs(math.Log(float64(median(byPrecision))))))
	return []claim{
		{
			Section: "1", Says: "Precise actions are more sensitive to delay", Paper: "no figure; section 8 says otherwise",
			Ours:      fmt.Sprintf("area 0 is steeper than area 10 at %s speeds", preciseIsSteeper),
			judgement: generally(preciseIsSteeper.share(), "at each speed, area 0 has the steeper slope").needing(byPrecision...),
		},
		{
			Section: "1, 8", Says: "Actions with a tight deadline are more sensitive to delay", Paper: "no figure",
			Ours:      fmt.Sprintf("speed 4 is steeper than speed 0.25 at %s areas", fasterIsSteeper),
			judgement: generally(fasterIsSteeper.share(), "at each area, speed 4 has the steeper slope"),
		},
		{
			Section: "1, 5.2", Says: "Three times the damage gives three times the line (Figure 4)", Paper: "3",
			Ours: present.Fixed(tripled, 2) + " times the slope, as it must be when damage does not change what is hit", judgement: near(tripled, 3),
		},
		{
			Section: "5.3", Says: "The faster weapon has the higher expected impact (Figure 5)", Paper: "no figure",
			Ours:      fmt.Sprintf("speed 4 at %s delays, and speed 2 at %s", above(g.of(4, 7), g.of(0.25, 7)), above(g.of(2, 7), g.of(0.25, 7))),
			judgement: generally(above(g.of(4, 7), g.of(0.25, 7)).share(), "at each delay, speed 4 is above speed 0.25"),
		},
		{
			Section: "5.3", Says: "The faster weapon has the steeper slope (Figure 5)", Paper: "no figure", Ours: slopes(g.of(4, 7), g.of(0.25, 7)),
			judgement: given("speed 4 is steeper than speed 0.25", g.of(4, 7).line.Slope < g.of(0.25, 7).line.Slope),
		},
		{
			Section: "5.4", Says: "The wider blast has the higher expected impact (Figure 6)", Paper: "no figure",
			Ours:      fmt.Sprintf("at %s delays", above(g.of(0.5, 7), g.of(0.5, 3))),
			judgement: generally(above(g.of(0.5, 7), g.of(0.5, 3)).share(), "at each delay, area 7 is above area 3"),
		},
		{
			Section: "5.4", Says: "Areas 7 and 3 have nearly the same slope (Figure 6)", Paper: "a ratio near 1",
			Ours:      fmt.Sprintf("%s: %s", present.Fixed(steeper(g.of(0.5, 7), g.of(0.5, 3)), 2), slopes(g.of(0.5, 7), g.of(0.5, 3))),
			judgement: near(steeper(g.of(0.5, 7), g.of(0.5, 3)), 1),
		},
		{
			Section: "8", Says: "Of the three traits, impact changes the slope most", Paper: "no figure",
			Ours: fmt.Sprintf("over the paper's ranges, by a factor of %s for damage, and medians of %s for speed and %s for area",
				present.Fixed(byDamage, 1), present.Fixed(median(bySpeed), 1), present.Fixed(byArea, 1)),
			judgement: given("the factor for damage is the largest", byDamage > max(median(bySpeed), byArea)).needing(byDamage, median(bySpeed), byArea),
		},
		{
			Section: "8", Says: "Precision does not change the slope", Paper: "a ratio of 1",
			Ours:      "area 0 has " + fromTo(byPrecision, decimals(2)) + " times the slope of area 10, by speed",
			judgement: generally(unaffected.share(), "at each speed, the ratio is within 10% of 1").needing(byPrecision...),
		},
		{
			Section: "8", Says: "Less precise weapons have a higher base", Paper: "no figure",
			Ours: fmt.Sprintf("at %s speeds", widerIsHigher), judgement: generally(widerIsHigher.share(), "at each speed, area 10 has a higher intercept than area 0"),
		},
	}
}

// shapeClaims are those of section 7.
func (s *Study) shapeClaims() []claim {
	eight := s.impact.of(4, 4)
	const nearOne = 0.95
	plateau := eight.delays[max(0, slices.IndexFunc(eight.impacts, func(e results.Estimate) bool { return e.Mean < nearOne })-1)]
	early, late := eight.between(33, 165), eight.between(165, math.Inf(1))
	both := func(c curve) string {
		return fmt.Sprintf("R² is %s for an exponential and %s for a line",
			present.Fixed(results.Number(c.exponential.R2), 3), present.Fixed(results.Number(c.line.R*c.line.R), 3))
	}
	bySlope := slices.SortedFunc(slices.Values(s.impact.curves), func(a, b curve) int { return cmp.Compare(a.line.Slope, b.line.Slope) })
	steepest := countOf(bySlope[:len(bySlope)/4], fitsExponential)
	short := s.impact.shortcutAt(midRange)
	return []claim{
		{
			Section: "7", Says: "Figure 8's weapon always hits when there is no delay", Paper: "1",
			Ours: present.Fixed(eight.at(0), 3), judgement: near(eight.at(0), 1),
		},
		{
			Section: "7", Says: "Figure 8 stays near 1 only up to about 30 ms", Paper: "30 ms",
			Ours: fmt.Sprintf("%v ms is the last delay with %v or more", plateau, nearOne), judgement: near(results.Number(plateau), 30),
		},
		{
			Section: "7", Says: "From 30 to 150 ms, Figure 8 falls exponentially", Paper: "no figure", Ours: "from 33 to 165 ms, " + both(early),
			judgement: given("the exponential fits better there", fitsExponential(early)).needing(early.exponentialLead()),
		},
		{
			Section: "7", Says: "Beyond 150 ms, Figure 8 falls about linearly", Paper: "no figure", Ours: "from 165 ms on, " + both(late),
			judgement: given("r is −0.9 or stronger there and the line fits better", late.line.R <= -0.9, !fitsExponential(late)).needing(late.exponentialLead()),
		},
		{
			Section: "7", Says: "Figure 8's line still has a good correlation", Paper: "-0.9", Calibrated: true,
			Ours: present.Fixed(results.Number(eight.line.R), 2), judgement: near(results.Number(eight.line.R), -0.9),
		},
		{
			Section: "7", Says: "The most sensitive actions degrade exponentially", Paper: "no figure",
			Ours: steepest.String() + " in the steepest quarter", judgement: generally(steepest.share(), "the exponential fits better"),
		},
		{
			Section: "7", Says: "A line through two measurements can predict an action's impact", Paper: "no figure; we take it to mean as well as the full fit",
			Ours: fmt.Sprintf("with 0 and %d ms, its median distance from the curve is %s, against the full fit's %s",
				midRange, present.Fixed(short.miss, 3), present.Fixed(short.fullMiss, 3)),
			judgement: near(short.miss, short.fullMiss),
		},
		{
			Section: "7", Says: "Such lines can put actions in order", Paper: "no figure",
			Ours: fmt.Sprintf("with 0 and %d ms, %s of pairs are ranked alike; the median slope is %s off",
				midRange, percent(short.agreement), percent(short.slopeError)),
			judgement: generally(short.agreement, "a pair of weapons is ranked as by the full fit"),
		},
		{
			Section: "7", Says: "A model better than a line might give a better order", Paper: "a conjecture",
			Ours: "not part of these experiments", judgement: beyondTheData("The paper names no model and no case to test."),
		},
	}
}
