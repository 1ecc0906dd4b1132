package report

import (
	"fmt"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

func heading(run results.Run, under string) string {
	return headingOf(run.Partial, fmt.Sprintf("%s %s, seed %d: %s", present.Counted(run.Games, "game"), under, run.Seed, describe(run.Setting)))
}

func headingOf(partial bool, what string) string {
	return prose.Either(partial, "PARTIAL: ", "") + what + ". ± is a 95% interval."
}

// A clause is a part of a heading, which is left out unless it applies.
type clause struct {
	applies bool
	text    string
}

func joinClauses(clauses []clause) string {
	var texts []string
	for _, c := range clauses {
		if c.applies {
			texts = append(texts, c.text)
		}
	}
	return strings.Join(texts, ", ")
}

func inMS(x float64) string { return present.Plain(x) + " ms" }

func wireClauses(s results.Wire) []clause {
	percent := func(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }
	return []clause{
		{s.Link != "", "the " + s.Link + " link"},
		{s.Trace != "", "trace " + table.Label(s.Trace)},
		{!s.TraceLatency, "latency " + inMS(s.LatencyMS)},
		{s.TraceLatency, "its median latency " + inMS(s.LatencyMS)},
		{s.JitterMS > 0, "jitter " + inMS(s.JitterMS)},
		{s.Loss > 0, "loss " + percent(s.Loss)},
		{s.BurstLoss > 0, "loss in bursts " + percent(s.BurstLoss)},
	}
}

func describe(s results.Setting) string {
	return joinClauses(append(wireClauses(s.Wire), []clause{
		{true, "gap " + inMS(s.GapMS)},
		{s.BitrateKbps > 0, present.Plain(s.BitrateKbps) + " kbit/s"},
		{s.CommandsPerPacket > 1, present.Counted(s.CommandsPerPacket, "command") + " a packet"},
		{s.PacketBytes > 0, "packets of up to " + present.Counted(s.PacketBytes, "byte")},
		{s.Repeats > 0, present.Counted(s.Repeats, "repeat")},
		{s.QueueLimit > 0, "a queue of at most " + present.Count(s.QueueLimit) + prose.Either(s.Evict, " that evicts", "")},
		{s.LongestWaitMS > 0, "longest wait " + inMS(s.LongestWaitMS)},
		{s.PipelineMS > 0, "frame pipeline " + inMS(s.PipelineMS)},
		{!s.DiesOnHit, "saucers survive hits"},
		{s.Player == "human", "a simulated human-like player"},
		{s.Player != "human" && s.Player != "ideal" && s.Player != "", "the " + s.Player + " player"},
		{s.LeadLatency, "leading by the latency"},
	}...))
}

// tuningSentence says what the tuned policy does, if the run is under it.
func tuningSentence(run results.Run) table.Page {
	caveat := " It judges a command by its weapon alone, so lookahead may score more, and compare --bound shows what there is to win."
	if run.Weapons == nil {
		caveat = ""
	}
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
		sent = append(sent, flow.Name)
		if flow.DropAfterMS.Defined() {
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
