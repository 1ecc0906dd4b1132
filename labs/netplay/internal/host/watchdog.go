package host

import (
	"time"

	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/uplink/link"
)

const (
	probeEvery = 200 * time.Millisecond
	// reprobeEvery applies while an answer is overdue, so that a few lost packets do not look like a stall.
	reprobeEvery = 50 * time.Millisecond
	// shortestCounted is the least stall that adds to a game's total. Lost packets seldom cause a longer one.
	shortestCounted = 400 * time.Millisecond
	// A game may be stalled for this part of its length in all, or for the limit if that is more.
	stalledPart = 20
)

// A watchdog finds stalls, by probes. These are pings that bypass the held lines, so
// the configured latency, jitter, loss and trace cannot delay them, and they change none of that.
type watchdog struct {
	// limit is the longest stall that is let pass, and totalLimit the most of them in all.
	limit, totalLimit time.Duration
	// due is when to send the next probe.
	due time.Duration
	// start is the first tick's time, and path the real round trip before that.
	start, path time.Duration

	// waiting has when each probe since the last answered one was sent, and first is the number of its first.
	waiting []time.Duration
	first   int
	// confirmed is when the last answered one was sent.
	confirmed time.Duration
	longest   referee.Stall
	// total is the time in stalls, up to countedTo.
	total, countedTo time.Duration
}

func newWatchdog(limit, gameLength time.Duration) watchdog {
	limit = max(limit, referee.MaxStall)
	return watchdog{limit: limit, totalLimit: max(limit, gameLength/stalledPart), due: link.Never, first: protocol.FirstProbe}
}

// begin has the probes start, for a game whose first tick is at start.
func (w *watchdog) begin(now, start, path time.Duration) {
	w.due, w.confirmed, w.start, w.path = now, now, start, path
}

// stop ends the probes.
func (w *watchdog) stop() { w.due = link.Never }

// hurry has the next probe go at once, if probes are being sent.
func (w *watchdog) hurry(now time.Duration) {
	if w.due != link.Never {
		w.due = now
	}
}

// probe returns the number of the next, which must be sent now.
func (w *watchdog) probe(now time.Duration) int {
	w.due = now + probeEvery
	if overdue := w.observe(now); overdue > reprobeEvery {
		w.due = now + reprobeEvery
	}
	w.waiting = append(w.waiting, now)
	return w.first + len(w.waiting) - 1
}

// hear takes the answer to a probe.
func (w *watchdog) hear(now time.Duration, number int) {
	i := number - w.first
	if i < 0 || i >= len(w.waiting) {
		return
	}
	w.observe(now)
	w.confirmed = w.waiting[i]
	w.waiting = w.waiting[i+1:]
	w.first = number + 1
}

// observe returns how long an answer is overdue, and notes the part of that which fell after the first tick.
func (w *watchdog) observe(now time.Duration) (overdue time.Duration) {
	expected := w.confirmed + probeEvery + w.path
	from := max(expected, w.start)
	if now-from > w.longest.Length {
		w.longest = referee.Stall{From: from - w.start, Length: now - from}
	}
	if now-from >= shortestCounted {
		w.total += now - max(from, w.countedTo)
		w.countedTo = now
	}
	return now - expected
}

// decided reports whether it is known how the connection was up to a time.
func (w *watchdog) decided(upTo time.Duration) bool {
	return w.due == link.Never || w.confirmed >= upTo || w.stalled()
}

func (w *watchdog) stalled() bool { return w.longest.Length > w.limit || w.total > w.totalLimit }

// ending returns that of a game that has run to its end.
func (w *watchdog) ending() referee.Ending {
	switch {
	case w.longest.Length > w.limit:
		return w.longest.Ending()
	case w.stalled():
		return referee.StalledInAll(w.total)
	}
	return referee.Finished
}
