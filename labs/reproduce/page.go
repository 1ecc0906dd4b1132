package reproduce

import (
	"fmt"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
)

func text(paragraphs ...string) webpage.Block { return present.Paragraphs("", paragraphs) }

func section(heading string, blocks ...webpage.Block) webpage.Section {
	return webpage.Section{Heading: heading, Blocks: blocks}
}

func (s *Study) webPage() webpage.Page {
	claims := s.claims()
	four, five, six, eight := s.paperFigures()
	return webpage.Page{Title: "Saucer Hunt: the paper, reproduced", Sections: []webpage.Section{
		section("",
			text("This reruns the experiments of Claypool, Wang and Watts, “A Taxonomy for Player Actions with Latency in Network Games” "+
				"(WPI technical report, 2014). An AI played "+s.scale()+" ± is a 95% interval.",
				s.headline(), tally(claims)),
			present.Paragraphs("Note: ", s.notes()), s.headlineFigure()),
		section("The paper's claims",
			text("Each verdict is computed from this run's data by the rule beside it. The claims are in our words, and the rules are ours.",
				"The paper gives no field size, saucer motion or aiming rule. We chose the saucers' speeds so that the 77 lines have the correlations that it "+
					"reports. Claims marked as calibrated follow from that choice, so agreement there confirms nothing. The queue experiments inherit the same saucers."),
			table.Page{claimsTable(claims)}),
		section("Where the paper contradicts itself", table.Page{s.contradictions()}),
		section("The taxonomy",
			text("The paper places an action by how exact it must be, how soon it must take effect, and how much it changes the game. "+
				"For a weapon, those are its area of effect, its bullet's speed and its damage."),
			taxonomyFigure(s.weaponSets)),
		section("What delay does to one weapon",
			text("Expected impact is damage times accuracy. Figures keep the paper's numbers."), four, five, six, eight),
		section("Priority against FIFO", s.queues[asInPaper].figure()),
		section("Delay saved, or the kill taken?", s.variantBlocks()...),
		section("The two-point shortcut",
			text("Section 7 of the paper suggests measuring each action only twice, with no delay and with one other, and drawing a line through both. "+
				"It does not say which other. The distance from the curve is the root mean square over the 31 delays, in accuracy; errors are medians over the weapons."),
			table.Page{s.impact.shortcutsTable()}, s.impact.shortcutFigure()),
		section("All 77 weapons",
			text("Each weapon plays alone, with damage 1 and no gap, at 31 delays. Both models are least-squares fits of the accuracy itself, so their R² can be compared. "+
				"All conditions meet the same saucers, so their errors are not independent."),
			s.impact.curvesFigure(), s.impact.heatMaps(), s.impact.fitsFigure(), table.Page{s.impact.fitsTable()}),
		s.targets.section(),
	}}
}

func claimsTable(claims []claim) table.Table {
	says := present.WordsOf("Claim", claims, func(c claim) string { return c.Says })
	verdicts := present.WordsOf("Verdict", claims, func(c claim) string {
		if c.Calibrated {
			return string(c.Verdict) + " (calibrated)"
		}
		return string(c.Verdict)
	})
	verdicts.Strong = true
	return table.Table{
		says, verdicts,
		present.WordsOf("Section", claims, func(c claim) string { return c.Section }),
		present.WordsOf("The paper", claims, func(c claim) string { return c.Paper }),
		present.WordsOf("Ours", claims, func(c claim) string { return c.Ours }),
		present.WordsOf("Rule", claims, func(c claim) string { return c.Rule }),
	}
}

func (s *Study) contradictions() table.Table {
	g, areas := s.impact, lists.Each(s.queues[asInPaper].panels[area][1:], gainPercent)
	heaviest := []results.Number{gainPercent(s.queues[listed].heaviest()), gainPercent(s.queues[reversed].heaviest())}
	rows := [][2]string{
		{
			"Priority's gain is up to 100% in section 1, and about 150% in section 8.",
			"Both must describe Figure 7 at damage 16, and the text does not tell which is right, so we judge both. Ours is " +
				percentGained(s.queues[asInPaper].heaviest()) + ". The order in which two commands of one tick are queued, which the paper leaves open, moves it from " +
				fromTo(heaviest, func(n results.Number) string { return percent(n / 100) }) + ".",
		},
		{
			"Three ticks of 33 ms are 124 ms in section 4.1, and 99 ms in section 6.2.",
			"We take 99 ms. That is the product, and it fits the steps of 33 ms in section 5.",
		},
		{
			"Figure 5's faster weapon has speed 4 and then speed 2, within section 5.3.",
			fmt.Sprintf("We take 4, as in the sentence that defines the figure, and draw both. Their slopes are %.2f and %.2f a second, against %.2f for speed 0.25.",
				slopePerSecond(g.of(4, 7)), slopePerSecond(g.of(2, 7)), slopePerSecond(g.of(0.25, 7))),
		},
		{
			"The gain grows with precision in section 1, but precision makes little difference in section 6.2.",
			"We take section 6.2, which reports the experiment, and judge both. As the second weapon's area goes from 6 to 12, our gain ranges from " +
				fromTo(areas, signedPercent) + ".",
		},
		{
			"Precise actions are more sensitive to delay in section 1, but precision leaves the slope alone in sections 5.4 and 8.",
			fmt.Sprintf("Both can be meant, if section 1 speaks of the share lost and the others of the slope. At speed 4, a delay of 165 ms takes %s of area 0's accuracy "+
				"and %s of area 10's. We judge both by the slope, which is how section 3 defines sensitivity.",
				percent(g.of(4, 0).lostBy(165)), percent(g.of(4, 10).lostBy(165))),
		},
		{
			"Figure 7's speeds run from 0.25 to 4, which section 6.2 calls over 30 times faster.",
			"We take the list of speeds, whose ratio is 16.",
		},
	}
	return table.Table{
		present.WordsOf("The paper", rows, func(row [2]string) string { return row[0] }),
		present.WordsOf("Our reading", rows, func(row [2]string) string { return row[1] }),
	}
}

func (s *Study) variantBlocks() []webpage.Block {
	blocks := []webpage.Block{
		text("Sending a command first does two things. It saves that command some delay, and it lets its bullet explode first and take the kill. "+
			"Only the first is a cost of the link. With no gap only the second is left, and with saucers that survive hits only the first.", s.headline()),
		table.Page{s.gainsTable()},
	}
	for _, variant := range s.queues {
		if variant.why != "" {
			blocks = append(blocks, variant.figure())
		}
	}
	return append(blocks, s.salvoFigure())
}

func (g impactGrid) shortcutsTable() table.Table {
	rows := lists.Each([]float64{66, 165, 330, midRange, 990}, g.shortcutAt)
	return table.Table{
		present.ColumnOf("Second\npoint, ms", rows, func(s twoPointFit) string { return present.Plain(s.delay) }),
		present.ColumnOf("Error of\nthe slope", rows, func(s twoPointFit) string { return percent(s.slopeError) }),
		present.ColumnOf("Pairs ranked\nalike", rows, func(s twoPointFit) string { return percent(s.agreement) }),
		present.ColumnOf("Distance from\nthe curve", rows, func(s twoPointFit) string { return present.Fixed(s.miss, 3) }),
		present.ColumnOf("The full\nfit's", rows, func(s twoPointFit) string { return present.Fixed(s.fullMiss, 3) }),
	}
}

func (g impactGrid) fitsTable() table.Table {
	column := func(header string, of func(curve) results.Number) table.Column {
		return present.ColumnOf(header, g.curves, func(c curve) string { return present.Fixed(of(c), 3) })
	}
	return table.Table{
		present.ColumnOf("Speed", g.curves, func(c curve) string { return present.Plain(c.weapon.Speed) }),
		present.ColumnOf("Area", g.curves, func(c curve) string { return present.Plain(c.weapon.AoE) }),
		column("Line's\nintercept", func(c curve) results.Number { return results.Number(c.line.Intercept) }),
		column("Slope\na second", slopePerSecond),
		column("r", func(c curve) results.Number { return results.Number(c.line.R) }),
		column("R²", func(c curve) results.Number { return results.Number(c.line.R * c.line.R) }),
		column("Exponential's\nscale", func(c curve) results.Number { return results.Number(c.exponential.Scale) }),
		column("Rate\na second", func(c curve) results.Number { return results.Number(1000 * c.exponential.Rate) }),
		column("R²", func(c curve) results.Number { return results.Number(c.exponential.R2) }),
	}
}
