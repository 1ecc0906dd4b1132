package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// overloadPage opens a report whose first run has flows on an overloaded link.
func overloadPage(run results.Run) table.Page {
	if run.Flows == nil || !run.Uplink.Overloaded() {
		return nil
	}
	text := "The link is overloaded: " + offerSentence(run.Uplink.Load) + "."
	if replaced := lists.Where(run.Flows, func(f results.Flow) bool { return f.LatestOnly }); replaced != nil {
		text += " Newer messages of " + prose.List(lists.Each(replaced, func(f results.Flow) string { return f.Name }), "and") + " replace those that wait."
	}
	if run.Remedies == nil {
		return table.Page{table.Paragraph(text)}
	}
	measure, best := prose.Either(run.Weapons == nil, "worth", "points and worth"), run.Remedies[0]
	if isSignificant(best.Gain) && best.Points.Mean > 0 {
		text += fmt.Sprintf(" Of these changes, %s would help most.", best.Kind)
	} else {
		text += " These games show none of these changes to help."
	}
	gains := lists.Each(run.Remedies, func(r results.Remedy) results.Estimate { return r.Points })
	header := fmt.Sprintf("Gain in %s a game\nover %s, from %s", measure, run.Policy, present.Counted(best.Games, "game"))
	page := table.Page{
		table.Paragraph(text),
		table.Table{present.WordsOf("Change", run.Remedies, func(r results.Remedy) string { return r.Kind }), present.Signed(present.EstimateColumn(header, gains), gains)},
	}
	var settings []string
	for _, r := range lists.Where(run.Remedies, func(r results.Remedy) bool { return r.Points.Mean > 0 }) {
		how := "--set " + strings.Join(r.Set, " --set ")
		switch r.Kind {
		case results.LatestOnly:
			how += ", if only its newest message is of use"
		case results.AnotherOrder: // each command has its own flag for that
			_, policy, _ := strings.Cut(r.Set[0], "=")
			how = "a policy such as " + policy
		}
		settings = append(settings, r.Kind+", "+how)
	}
	if settings == nil {
		return page
	}
	return append(page, table.Paragraph("To make one: for "+strings.Join(settings, "; for ")+"."))
}

func offerSentence(load results.Load) string {
	decimals := 0
	if load.Load < 1.2 || load.CarriedPerS < 5 {
		decimals = 2
	}
	return fmt.Sprintf("the game offers %s messages a second to a link that carries %s", present.Fixed(load.OfferedPerS, decimals), present.Fixed(load.CarriedPerS, decimals))
}

// starvedAmong names the flows that keep under a tenth of their worth, or returns "". One that is latest_only is meant to lose messages, so its ages decide.
func starvedAmong(flows []results.Flow) string {
	const starving = 0.1
	var clauses []string
	for _, flow := range flows {
		switch {
		case !(flow.WorthShare < starving):
		case flow.Arrived == 0:
			clauses = append(clauses, flow.Name+", of which nothing arrives")
		case !flow.LatestOnly || flow.WorthShare < starving*flow.Delivered:
			age := prose.Either(flow.MedianAgeMS.Defined(), ", at a median age of "+present.Fixed(flow.MedianAgeMS, 0)+" ms", "")
			clauses = append(clauses, fmt.Sprintf("%s, which keeps %s of its worth (%s of its messages arrive%s)",
				flow.Name, present.PercentOf(flow.WorthShare), present.PercentOf(flow.Delivered), age))
		}
	}
	return strings.Join(clauses, "; and ")
}

// winnerCaveat says if the run with most points starves a flow, or is not the best on points and worth together.
func winnerCaveat(runs []results.Run) string {
	if runs[0].Flows == nil {
		return ""
	}
	byPoints := func(a, b results.Run) int { return cmp.Compare(a.Points.Mean, b.Points.Mean) }
	winner := slices.MaxFunc(runs, byPoints)
	var sentences []string
	if starved := starvedAmong(winner.Flows); starved != "" {
		sentences = append(sentences, fmt.Sprintf("But %s%s starves %s.", winner.Name(), prose.Either(winner.Weapons == nil, "", ", which has the most points,"), starved),
			"If such a flow matters more than that, raise its impact.")
		if fair := lists.Where(runs, func(r results.Run) bool { return starvedAmong(r.Flows) == "" }); fair != nil {
			sentences = append(sentences, "The best that starves none is "+slices.MaxFunc(fair, byPoints).Name()+".")
		}
	}
	if winner.Weapons == nil {
		return strings.Join(sentences, " ")
	}
	if best := slices.MaxFunc(runs, func(a, b results.Run) int { return cmp.Compare(a.Both.Mean, b.Both.Mean) }); best.Both.Mean > winner.Both.Mean {
		sentences = append(sentences, fmt.Sprintf("On points and worth together, %s leads, with %s against %s for %s.",
			best.Name(), present.WithInterval(*best.Both, ""), present.WithInterval(*winner.Both, ""), winner.Name()))
	}
	return strings.Join(sentences, " ")
}

// totalsTable has points, worth and both, for runs that have weapons and flows.
func totalsTable(runs ...results.Run) table.Page {
	if runs[0].Flows == nil {
		return nil
	}
	column := func(header string, of func(results.Run) results.Estimate) table.Column {
		return present.EstimateColumn(header, lists.Each(runs, of))
	}
	return table.Page{table.Table{
		present.WordsOf(termsOf(runs[0]).header, runs, results.Run.Name),
		column("Points a game", func(r results.Run) results.Estimate { return r.Points }),
		column("Worth of the flows", func(r results.Run) results.Estimate { return *r.Worth }),
		column("Both together", func(r results.Run) results.Estimate { return *r.Both }),
	}}
}

// unkeptNote names the never_drop flows that the link could not keep.
func unkeptNote(runs []results.Run) string {
	var clauses []string
	for i, flow := range runs[0].Flows {
		worst := slices.MaxFunc(runs, func(a, b results.Run) int { return cmp.Compare(a.Flows[i].Unkept, b.Flows[i].Unkept) })
		if unkept := worst.Flows[i].Unkept; unkept > 0 {
			clauses = append(clauses, fmt.Sprintf("%s of %s under %s", present.Counted(unkept, "message"), flow.Name, worst.Policy))
		}
	}
	if clauses == nil {
		return ""
	}
	return "The link could not always keep never_drop: " + prose.List(clauses, "and") + " found the queue full of such messages, or waited over twice network.never_drop_ms."
}
