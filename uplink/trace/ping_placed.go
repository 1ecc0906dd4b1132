package trace

import (
	"cmp"
	"math"
	"slices"
)

// A placed line has no sequence number. Windows writes one line for each probe,
// so a message that stands among the replies is a loss, whatever its words.
type placed struct {
	probe
	role   role
	number int
	text   string
}

// addPlaced adds a run in the order of its lines, and counts the losses that a router reported.
func (log *pingLog) addPlaced(r run) (errorReplies int, err error) {
	lines := r.probeLines()
	if r.summary != nil {
		lines = withoutStrays(lines, *r.summary)
	}
	for _, line := range lines {
		if line.role == message {
			if r.summary == nil {
				log.trace.notef("A run has no summary, so each line in it that is not a reply counts as a lost probe.")
			}
			if address.MatchString(line.text) {
				errorReplies++
			}
		}
		if err := log.put(line.probe); err != nil {
			return 0, err
		}
	}
	return errorReplies, nil
}

// probeLines leaves out the text around a run: what lies beyond a prompt or an
// empty line from its replies, or from its header if it has no reply.
func (r run) probeLines() []placed {
	lines := r.placed
	isReply := func(line placed) bool { return line.role == reply }
	from := slices.IndexFunc(lines, isReply)
	opened := r.header != nil && !r.header.fromUnix()
	if from < 0 && (!opened || r.summary == nil && !startsWithRepeat(lines)) {
		return nil
	}
	to := len(lines)
	for to > 0 && !isReply(lines[to-1]) {
		to--
	}
	spacing := math.MaxInt // 2 in a log whose line ends were doubled
	for i := 1; i < len(lines); i++ {
		spacing = min(spacing, lines[i].number-lines[i-1].number)
	}
	adjoins := func(i int) bool { return i == 0 || lines[i].number-lines[i-1].number <= spacing }
	for to < len(lines) && lines[to].role == message && (r.summary != nil || adjoins(to)) {
		to++
	}
	// Above the first reply, a title looks like a loss. It takes a header, a summary or a repeat to make it one.
	from = max(from, 0)
	repeats := textCounts(lines)
	for from > 0 && lines[from-1].role == message && (opened || adjoins(from) && (r.summary != nil || repeats[lines[from-1].text] > 1)) {
		from--
	}
	return slices.DeleteFunc(lines[from:to], func(line placed) bool { return line.role == aside })
}

// startsWithRepeat tells a run of timeouts from other text under a line like a header.
func startsWithRepeat(lines []placed) bool {
	return len(lines) > 0 && lines[0].role == message && textCounts(lines)[lines[0].text] > 1
}

func textCounts(lines []placed) map[string]int {
	counts := map[string]int{}
	for _, line := range lines {
		if line.role == message {
			counts[line.text]++
		}
	}
	return counts
}

// withoutStrays drops the rarest messages while there are more lines than probes were sent.
func withoutStrays(lines []placed, total pingLine) []placed {
	var messages []int
	for i, line := range lines {
		if line.role == message {
			messages = append(messages, i)
		}
	}
	excess := len(lines) - total.sent
	if excess <= 0 || len(lines)-len(messages) > total.received {
		return lines
	}
	counts := textCounts(lines)
	slices.SortStableFunc(messages, func(a, b int) int { return cmp.Compare(counts[lines[a].text], counts[lines[b].text]) })
	for _, i := range messages[:excess] {
		lines[i].role = aside
	}
	return slices.DeleteFunc(lines, func(line placed) bool { return line.role == aside })
}
