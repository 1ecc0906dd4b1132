package report

import (
	"fmt"
	"strings"

	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/table"
	"saucerhunt/results"
)

func heading(run results.Run, under string) string {
	text := fmt.Sprintf("%s %s, seed %d: %s", present.Counted(run.Games, "game"), under, run.Seed, describe(run.Setting))
	if run.Partial {
		text = "PARTIAL: " + text
	}
	return text + ". ± is a 95% interval."
}

func describe(s results.Setting) string {
	ms := func(x float64) string { return present.Plain(x) + " ms" }
	percent := func(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }
	var clauses []string
	for _, clause := range []struct {
		applies bool
		text    string
	}{
		{s.Link != "", "the " + s.Link + " link"},
		{s.Trace != "", "trace " + table.Label(s.Trace)},
		{!s.TraceLatency, "latency " + ms(s.LatencyMS)},
		{s.TraceLatency, "its median latency " + ms(s.LatencyMS)},
		{s.JitterMS > 0, "jitter " + ms(s.JitterMS)},
		{s.Loss > 0, "loss " + percent(s.Loss)},
		{s.BurstLoss > 0, "loss in bursts " + percent(s.BurstLoss)},
		{true, "gap " + ms(s.GapMS)},
		{s.BitrateKbps > 0, present.Plain(s.BitrateKbps) + " kbit/s"},
		{s.CommandsPerPacket > 1, present.Counted(s.CommandsPerPacket, "command") + " a packet"},
		{s.Repeats > 0, present.Counted(s.Repeats, "repeat")},
		{s.QueueLimit > 0, "a queue of at most " + present.Count(s.QueueLimit)},
		{s.LongestWaitMS > 0, "longest wait " + ms(s.LongestWaitMS)},
		{s.PipelineMS > 0, "frame pipeline " + ms(s.PipelineMS)},
		{!s.DiesOnHit, "saucers survive hits"},
		{s.Player == "human", "a simulated human-like player"},
		{s.LeadLatency, "leading by the latency"},
	} {
		if clause.applies {
			clauses = append(clauses, clause.text)
		}
	}
	return strings.Join(clauses, ", ")
}

// tuningSentence says what the tuned policy does, if the run is under it.
func tuningSentence(run results.Run) table.Page {
	const caveat = " It needs a simulator, so read it as what there is to be won in this game."
	switch {
	case run.Tuning == nil:
		return nil
	case run.Tuning.Follows != "":
		return table.Page{table.Paragraph("The tuned policy found nothing better than " + run.Tuning.Follows + ", and follows that." + caveat)}
	}
	var sent, never, limited []string
	for _, flow := range run.Tuning.Order {
		if flow.Never {
			never = append(never, flow.Name)
			continue
		}
		if sent = append(sent, flow.Name); flow.DropAfterMS.Defined() {
			limited = append(limited, fmt.Sprintf("%s after %s ms", flow.Name, present.Fixed(flow.DropAfterMS, 0)))
		}
	}
	text := "The tuned policy sends in this order: " + strings.Join(sent, ", ") + "."
	if never != nil {
		text += " It never sends " + prose.List(never, "or") + "."
	}
	if limited != nil {
		text += " It drops what has waited too long: " + prose.List(limited, "and") + "."
	}
	return table.Page{table.Paragraph(text + caveat)}
}
