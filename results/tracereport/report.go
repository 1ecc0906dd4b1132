// Package tracereport summarizes and plots a recorded link.
package tracereport

import (
	"fmt"
	"slices"
	"strconv"

	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/table"
	"saucerhunt/results/webpage"
	"saucerhunt/uplink/trace"
)

// Of reports a trace, which has at least one sample. The path is its file as the user named it,
// and the options are those that it was read with.
func Of(path string, options trace.Options, t *trace.Trace) report.Report {
	from := source{path, options}
	if t.Kind == trace.Mahimahi {
		return ofOpportunities(from, t)
	}
	return ofProbes(from, t)
}

// A document has the same fields for every kind. Those of the other kind are null.
type document struct {
	FormatVersion int            `json:"format_version"`
	Kind          string         `json:"kind"`
	Replies       *int           `json:"replies"`
	Lost          *int           `json:"lost"`
	Loss          results.Number `json:"loss"`
	Duplicates    *int           `json:"duplicates"`
	RTT           distribution   `json:"rtt_ms"`
	LossRuns      *lossRuns      `json:"loss_runs"`
	StepMS        results.Number `json:"step_ms"`
	LengthMS      results.Number `json:"length_ms"`
	Opportunities *int           `json:"opportunities"`
	Rate          results.Number `json:"rate_mbit_s"`
	LongestGapMS  results.Number `json:"longest_gap_ms"`
	Usable        bool           `json:"usable"`
	Notes         []string       `json:"notes"`
}

func documentOf(t *trace.Trace) document {
	none, unusable := results.Undefined(), t.Check()
	d := document{
		FormatVersion: present.FormatVersion, Kind: string(t.Kind), Usable: unusable == nil, Notes: append([]string{}, t.Notes...),
		Loss: none, RTT: distributionOf(nil), StepMS: none, Rate: none, LongestGapMS: none,
	}
	if unusable != nil {
		d.Notes = append(d.Notes, fmt.Sprintf("The file %v.", unusable))
	}
	return d
}

func ofProbes(from source, probes *trace.Trace) report.Report {
	replies := probes.Replies()
	runs := lossRunsOf(probes.RTTs)
	n := len(probes.RTTs)
	d := documentOf(probes)
	d.Replies = new(len(replies))
	d.Lost = new(n - len(replies))
	d.Duplicates = &probes.Duplicates
	d.Loss = results.Number(*d.Lost) / results.Number(n)
	d.RTT = distributionOf(replies)
	d.LossRuns = &runs
	d.StepMS, d.LengthMS = inMS(probes.Step), results.Number(n)*inMS(probes.Step)

	counts := fmt.Sprintf("Trace %s (%s): %s, one every %s ms. %s answered, %s lost (%s%%).", table.Label(from.path), d.Kind,
		present.Counted(n, "probe"), rounded(d.StepMS), present.Count(*d.Replies), present.Count(*d.Lost), rounded(100*d.Loss))
	if runs.Count > 0 {
		counts += fmt.Sprintf(" The losses come in %s: the longest is %s, and the mean is %s.",
			present.Counted(runs.Count, "run"), present.Counted(runs.Longest, "probe"), rounded(runs.Mean))
	}
	if probes.Duplicates > 0 {
		counts += fmt.Sprintf(" That leaves out %s.", present.Counted(probes.Duplicates, "duplicate"))
	}
	summary := table.Page{table.Paragraph(counts)}
	if len(replies) > 0 {
		summary = append(summary, table.Table{
			{Header: "Round trip", Cells: []string{"ms"}, Words: true},
			millisColumn("Min", d.RTT.Min), millisColumn("Median", d.RTT.Median), millisColumn("Mean", d.RTT.Mean),
			millisColumn("95th percentile", d.RTT.P95), millisColumn("Max", d.RTT.Max), millisColumn("Standard deviation", d.RTT.SD),
		})
	}
	return d.report(from, summary, probesSketch(probes), func() []figure.Figure { return probesFigures(probes, replies) })
}

func ofOpportunities(from source, t *trace.Trace) report.Report {
	d, times := documentOf(t), opportunities(t.Opportunities)
	d.Opportunities, d.LengthMS = new(len(times)), inMS(times.Length())
	d.Rate, d.LongestGapMS = times.Rate(), inMS(times.LongestGap())
	summary := table.Page{
		table.Paragraph(fmt.Sprintf("Trace %s (%s): each line is an opportunity to send 1,504 bytes, which small packets share.",
			table.Label(from.path), d.Kind)),
		table.Table{
			{Header: "Opportunities", Cells: []string{present.Count(len(times))}},
			{Header: "Length ms", Cells: []string{present.Count(times.Length().Milliseconds())}},
			{Header: "Mbit/s", Cells: []string{present.Fixed(d.Rate, 3)}},
			{Header: "Longest gap ms", Cells: []string{present.Count(times.LongestGap().Milliseconds())}},
		},
	}
	return d.report(from, summary, ratesSketch(times), func() []figure.Figure { return []figure.Figure{ratesFigure(times)} })
}

func (d document) report(from source, summary, sketch table.Page, figures func() []figure.Figure) report.Report {
	closing := present.Paragraphs("Note: ", d.Notes)
	if d.Usable {
		closing = append(closing, from.hint()...)
	}
	return report.Of(present.Parts{
		Page: present.Ready(slices.Concat(summary, sketch, closing)), Document: present.Ready[any](d), Notes: d.Notes,
		Records: present.Ready([]present.Record{d.record()}),
		Web: func() webpage.Page {
			blocks := []webpage.Block{summary}
			for _, f := range figures() {
				blocks = append(blocks, f)
			}
			return webpage.Page{Title: "Saucer Hunt: a recorded link", Sections: []webpage.Section{{Blocks: append(blocks, closing)}}}
		},
	})
}

func (d document) record() present.Record {
	count := func(column string, n *int) present.Cell {
		if n == nil {
			return present.NumberCell(column, results.Undefined())
		}
		return present.CountCell(column, *n)
	}
	var runs, longest *int
	meanRun := results.Undefined()
	if d.LossRuns != nil {
		runs = &d.LossRuns.Count
		longest = &d.LossRuns.Longest
		meanRun = d.LossRuns.Mean
	}
	return present.Record{
		present.TextCell("kind", d.Kind), count("replies", d.Replies), count("lost", d.Lost), present.NumberCell("loss", d.Loss), count("duplicates", d.Duplicates),
		present.NumberCell("rtt_ms_mean", d.RTT.Mean), present.NumberCell("rtt_ms_median", d.RTT.Median), present.NumberCell("rtt_ms_p95", d.RTT.P95),
		present.NumberCell("rtt_ms_sd", d.RTT.SD), present.NumberCell("rtt_ms_min", d.RTT.Min), present.NumberCell("rtt_ms_max", d.RTT.Max),
		count("loss_runs_count", runs), count("loss_runs_longest", longest), present.NumberCell("loss_runs_mean", meanRun),
		present.NumberCell("step_ms", d.StepMS), present.NumberCell("length_ms", d.LengthMS),
		count("opportunities", d.Opportunities), present.NumberCell("rate_mbit_s", d.Rate), present.NumberCell("longest_gap_ms", d.LongestGapMS),
	}
}

func millisColumn(header string, ms results.Number) table.Column {
	decimals := 1
	if ms < 1 {
		decimals = 3
	}
	return table.Column{Header: header, Cells: []string{present.Fixed(ms, decimals)}}
}

// rounded writes a figure to three significant digits, and keeps a whole part whole.
func rounded(n results.Number) string {
	if n >= 100 {
		return present.Count(int64(n + 0.5))
	}
	x, _ := strconv.ParseFloat(strconv.FormatFloat(float64(n), 'g', 3, 64), 64)
	return present.Plain(x)
}
