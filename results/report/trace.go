package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"saucerhunt/internal/figure"
	"saucerhunt/internal/present"
	"saucerhunt/internal/table"
	"saucerhunt/internal/webpage"
	"saucerhunt/results"
)

// A Recording says where a link's trace came from.
type Recording struct {
	// Path is the file as the user named it, and Kind is its form.
	Path, Kind string
	Notes      []string
	// Unusable says why it cannot drive a game, as a predicate: "has no reply". It is nil if it can.
	Unusable error
}

// A traceDocument has the same fields for every kind. Those of the other kind are null.
type traceDocument struct {
	FormatVersion int                  `json:"format_version"`
	Kind          string               `json:"kind"`
	Replies       *int                 `json:"replies"`
	Lost          *int                 `json:"lost"`
	Loss          results.Number       `json:"loss"`
	Duplicates    *int                 `json:"duplicates"`
	RTT           results.Distribution `json:"rtt_ms"`
	LossRuns      *results.LossRuns    `json:"loss_runs"`
	StepMS        results.Number       `json:"step_ms"`
	LengthMS      results.Number       `json:"length_ms"`
	Opportunities *int                 `json:"opportunities"`
	Rate          results.Number       `json:"rate_mbit_s"`
	LongestGapMS  results.Number       `json:"longest_gap_ms"`
	Usable        bool                 `json:"usable"`
	Notes         []string             `json:"notes"`
}

func (r Recording) document() traceDocument {
	none := results.Undefined()
	d := traceDocument{
		FormatVersion: formatVersion, Kind: r.Kind, Usable: r.Unusable == nil, Notes: append([]string{}, r.Notes...),
		Loss: none, RTT: results.DistributionOf(nil), StepMS: none, Rate: none, LongestGapMS: none,
	}
	if r.Unusable != nil {
		d.Notes = append(d.Notes, fmt.Sprintf("The file %v.", r.Unusable))
	}
	return d
}

// OfProbes reports a recording of round trips. There must be at least one probe.
func OfProbes(from Recording, probes results.Probes) Report {
	replies, runs, n := probes.Replies(), probes.LossRuns(), len(probes.RTTs)
	d := from.document()
	d.Replies, d.Lost, d.Duplicates = new(len(replies)), new(n-len(replies)), &probes.Duplicates
	d.Loss, d.RTT, d.LossRuns = results.Number(*d.Lost)/results.Number(n), results.DistributionOf(replies), &runs
	d.StepMS, d.LengthMS = results.Millis(probes.Step), results.Number(n)*results.Millis(probes.Step)

	counts := fmt.Sprintf("Trace %s (%s): %s, one every %s ms. %s answered, %s lost (%s%%).", table.Label(from.Path), from.Kind,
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
	return from.report(d, summary, probesSketch(probes), func() []figure.Figure { return probesFigures(probes, replies) })
}

// OfOpportunities reports a recording of send opportunities.
func OfOpportunities(from Recording, times results.Opportunities) Report {
	d := from.document()
	d.Opportunities, d.LengthMS = new(len(times)), results.Millis(times.Length())
	d.Rate, d.LongestGapMS = times.Rate(), results.Millis(times.LongestGap())
	summary := table.Page{
		table.Paragraph(fmt.Sprintf("Trace %s (%s): the times at which a packet of up to %s bytes may leave.",
			table.Label(from.Path), from.Kind, present.Count(results.OpportunityBytes))),
		table.Table{
			{Header: "Opportunities", Cells: []string{present.Count(len(times))}},
			{Header: "Length ms", Cells: []string{present.Count(times.Length().Milliseconds())}},
			{Header: "Mbit/s", Cells: []string{present.Fixed(d.Rate, 3)}},
			{Header: "Longest gap ms", Cells: []string{present.Count(times.LongestGap().Milliseconds())}},
		},
	}
	return from.report(d, summary, ratesSketch(times), func() []figure.Figure { return []figure.Figure{ratesFigure(times)} })
}

func (r Recording) report(d traceDocument, summary, sketch table.Page, figures func() []figure.Figure) Report {
	closing := present.Paragraphs("Note: ", d.Notes)
	if d.Usable {
		closing = append(closing, table.Paragraph("To play games over this link: saucerhunt compare salvo --set network.trace="+shellWord(r.Path)))
	}
	return Of(present.Parts{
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

// shellWord returns a path that any shell passes on as it is, or else a placeholder.
func shellWord(path string) string {
	const longest = 80
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-", r)
	}
	if len(path) > longest || strings.ContainsFunc(path, odd) {
		return "FILE"
	}
	return path
}

func (d traceDocument) record() present.Record {
	count := func(column string, n *int) present.Cell {
		if n == nil {
			return present.NumberCell(column, results.Undefined())
		}
		return present.CountCell(column, *n)
	}
	var runs, longest *int
	meanRun := results.Undefined()
	if d.LossRuns != nil {
		runs, longest, meanRun = &d.LossRuns.Count, &d.LossRuns.Longest, d.LossRuns.Mean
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
