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
	// shortestCounted is the shortest stall that adds to a game's total. Lost packets seldom cause a longer one.
	shortestCounted = 400 * time.Millisecond
	// A game's stalls may add up to 1/stallDivisor of its length, or to the limit on one stall if that is more.
	stallDivisor = 20
)

// A watchdog detects stalls with probes. These are pings that bypass the delay lines, so
// the configured latency, jitter, loss and trace cannot delay them, and they change none of that.
type watchdog struct {
	// limit is the longest stall allowed, and totalLimit the most that stalls may add up to.
	limit, totalLimit time.Duration
	// due is when to send the next probe.
	due time.Duration
	// start is the first tick's time, and path the real round trip before that.
	start, path time.Duration

	// unanswered holds the send times of the unanswered probes, and first is the number of the earliest.
	unanswered []time.Duration
	first      int
	// confirmed is when the last answered probe was sent.
	confirmed time.Duration
	longest   referee.Stall
	// total is the time in stalls, up to countedTo.
	total, countedTo time.Duration
}

func newWatchdog(limit, gameLength time.Duration) watchdog {
	limit = max(limit, referee.MaxStall)
	return watchdog{limit: limit, totalLimit: max(limit, gameLength/stallDivisor), due: link.Never, first: protocol.FirstProbe}
}

// begin starts the probes, for a game whose first tick is at start.
func (w *watchdog) begin(now, start, path time.Duration) {
	w.due, w.confirmed, w.start, w.path = now, now, start, path
}

// stop ends the probes.
func (w *watchdog) stop() { w.due = link.Never }

// probeNow makes the next probe due at once, if probes are being sent.
func (w *watchdog) probeNow(now time.Duration) {
	if w.due != link.Never {
		w.due = now
	}
}

// probe returns the number of the next probe, which the caller must send at once.
func (w *watchdog) probe(now time.Duration) int {
	w.due = now + probeEvery
	if overdue := w.observe(now); overdue > reprobeEvery {
		w.due = now + reprobeEvery
	}
	w.unanswered = append(w.unanswered, now)
	return w.first + len(w.unanswered) - 1
}

// recordPong takes the answer to a probe.
func (w *watchdog) recordPong(now time.Duration, number int) {
	i := number - w.first
	if i < 0 || i >= len(w.unanswered) {
		return
	}
	w.observe(now)
	w.confirmed = w.unanswered[i]
	w.unanswered = w.unanswered[i+1:]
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

// decided reports whether the watchdog knows if the connection stalled before a time.
func (w *watchdog) decided(upTo time.Duration) bool {
	return w.due == link.Never || w.confirmed >= upTo || w.stalled()
}

func (w *watchdog) stalled() bool { return w.longest.Length > w.limit || w.total > w.totalLimit }

// ending returns the Ending of a game that has run to its last tick.
func (w *watchdog) ending() referee.Ending {
	switch {
	case w.longest.Length > w.limit:
		return w.longest.Ending()
	case w.stalled():
		return referee.StalledInAll(w.total)
	}
	return referee.Finished
}
