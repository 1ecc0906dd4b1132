package trace

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// addPlaced adds a run that has a line for each probe, in the order of those
// lines, and counts the losses that a router reported. Windows words its
// failures in the user's language, so there a message among the replies is a loss.
func (log *pingLog) addPlaced(r run) (errorReplies int64, err error) {
	entries := r.probeLines()
	warmUp := max(r.warmUp, r.warmUpMarks)
	if r.total != nil {
		// Psping, whose replies have no fields, warms up once unless it says otherwise.
		if warmUp == 0 && r.windows && r.answered && !strings.ContainsAny(log.lastReply, "=<") && int64(len(entries)) == r.total.sent+1 {
			warmUp = 1
		}
		entries = withoutStrays(entries, r.total.sent+warmUp, r.total.received+warmUp)
	}
	// In English a failure is known by its words, or is at least a sentence.
	english := strings.Contains(log.lastReply, "Reply from")
	for _, e := range entries {
		switch {
		case e.role != message:
		case e.text == "":
			return 0, fmt.Errorf("line %d: a time with no reply may be a lost probe; write timeout after it, or remove the line", e.line)
		case !r.windows:
			return 0, e.unknownLineError()
		case r.total != nil:
		case english && !sentenceEnd.MatchString(e.text) && !failed.MatchString(e.text):
			log.notef("Line %d is a remark, and is left out.", e.line)
			continue
		default:
			log.notef("A run has no summary, so each message among its replies counts as a lost probe.")
		}
		if warmUp > 0 {
			warmUp--
			log.notef("The warm-up does not count.")
			continue
		}
		if e.isNumbered() {
			log.notef("Every line has the same sequence number, so each is a run of one probe. A run that left no line is not counted.")
		}
		if e.role != reply && address.MatchString(e.text) {
			errorReplies++
		}
		if err := log.put(e.probe); err != nil {
			return 0, err
		}
	}
	return errorReplies, nil
}

// probeLines leaves out the text around a run: what lies beyond a prompt or an
// empty line from its probes, or from its header if it has none.
func (r run) probeLines() []entry {
	entries := slices.DeleteFunc(r.entries, func(e entry) bool { return e.role == unclear })
	from, to := slices.IndexFunc(entries, entry.isProbe), len(entries)
	opened, repeats := r.opened && r.windows, textCounts(entries)
	// With no reply, it takes a summary, a known failure or a repeat to tell timeouts from other text under a line like a header.
	sure := r.total != nil || from == 0 || r.answered || r.numbered
	if from < 0 && !opened || !sure && (to == 0 || repeats[entries[0].text] < 2) {
		return nil
	}
	for to > 0 && !entries[to-1].isProbe() {
		to--
	}
	spacing := int32(math.MaxInt32) // 1 in a log whose line ends were doubled
	for i := 1; i < len(entries); i++ {
		spacing = min(spacing, entries[i].blanks)
	}
	adjoins := func(i int) bool { return i == 0 || entries[i].blanks <= spacing }
	for to < len(entries) && entries[to].role == message && (r.total != nil && r.windows || adjoins(to)) {
		to++
	}
	// Above the first reply, a title looks like a loss. It takes a header, a summary or a repeat to make it one.
	from = max(from, 0)
	for from > 0 && entries[from-1].role == message && (opened || adjoins(from) && (r.total != nil || repeats[entries[from-1].text] > 1)) {
		from--
	}
	return slices.DeleteFunc(entries[from:to], func(e entry) bool { return e.role == aside })
}

func textCounts(entries []entry) map[string]int {
	counts := map[string]int{}
	for _, e := range entries {
		if e.role == message {
			counts[e.text]++
		}
	}
	return counts
}

// withoutStrays drops the rarest messages while there are more lines than probes were sent, and then the last failures.
func withoutStrays(entries []entry, sent, received int64) []entry {
	var others []int
	for i, e := range slices.Backward(entries) {
		if e.role != reply {
			others = append(others, i)
		}
	}
	excess := int64(len(entries)) - sent
	if excess <= 0 || int64(len(entries)-len(others)) > received {
		return entries
	}
	counts := textCounts(entries)
	slices.SortStableFunc(others, func(a, b int) int {
		return cmp.Or(cmp.Compare(entries[a].role, entries[b].role), cmp.Compare(counts[entries[a].text], counts[entries[b].text]))
	})
	for _, i := range others[:excess] {
		entries[i].role = aside
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.role == aside })
}
