package uplink_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"saucerhunt/uplink"
)

func TestLookaheadMeetsDeadlinesAndDropsWhatIsTooLate(t *testing.T) {
	queue := uplink.New[string](uplink.Options{Gap: 10 * milli, Policy: uplink.Lookahead(uplink.LookaheadOptions{})})
	for _, command := range []uplink.Command[string]{
		{Payload: "a", Worth: 9}, {Payload: "b", Worth: 1, Deadline: 5 * milli}, {Payload: "c", Worth: 5, Deadline: 15 * milli}, {Payload: "d", Worth: 2, Deadline: 5 * milli},
	} {
		queue.Enqueue(0, command)
	}
	var sent string
	for at, waiting := queue.Due(); waiting; at, waiting = queue.Due() {
		if d, _ := queue.Send(at); !d.Dropped {
			sent += d.Payload
		}
	}
	if sent != "dca" {
		t.Errorf("sent %s, want dca", sent)
	}
}

// onePrize is an outlook in which every command is sure to succeed, and only the first to arrive counts.
type onePrize struct{ uplink.Deadlines }

func (onePrize) Prospect(_ *uplink.Backlog, command *uplink.Ticket, leaves time.Duration) uplink.Prospect {
	return uplink.Prospect{Futures: uplink.AllFutures, Worth: command.Worth, Prize: 1, At: leaves}
}

func (onePrize) UnderWay(_ *uplink.Backlog, prospects []uplink.Prospect) []uplink.Prospect {
	return append(prospects, uplink.Prospect{Futures: uplink.AllFutures, Worth: 100, Prize: 1})
}

func TestLookaheadDropsALightCommandThatJitterCouldPutFirst(t *testing.T) {
	for _, c := range []struct {
		jitter, after time.Duration
		drop          bool
	}{{0, 0, false}, {10 * milli, 5 * milli, true}, {10 * milli, 50 * milli, false}} {
		policy := uplink.Lookahead(uplink.LookaheadOptions{Outlook: onePrize{}, Jitter: c.jitter})
		if choice := policy.Choose(uplink.Backlog{Now: c.after, Waiting: []uplink.Ticket{{Worth: 1}}}); choice.Drop != c.drop {
			t.Errorf("%+v gave %+v", c, choice)
		}
	}
}

// A job may leave in any slot from its first to its last.
type job struct {
	first, last int
	worth       uplink.Impact
}

// offlineOptimum takes the jobs by worth and keeps each that an augmenting path can fit in, which is exact.
func offlineOptimum(jobs []job) (total uplink.Impact) {
	jobs = slices.SortedFunc(slices.Values(jobs), func(a, b job) int { return int(b.worth - a.worth) })
	holder := map[int]job{}
	var fit func(job, map[int]bool) bool
	fit = func(j job, tried map[int]bool) bool {
		for slot := j.first; slot <= j.last; slot++ {
			if tried[slot] {
				continue
			}
			tried[slot] = true
			if other, taken := holder[slot]; !taken || fit(other, tried) {
				holder[slot] = j
				return true
			}
		}
		return false
	}
	for _, j := range jobs {
		if fit(j, map[int]bool{}) {
			total += j.worth
		}
	}
	return total
}

func TestLookaheadKeepsMostOfTheOfflineOptimum(t *testing.T) {
	const slots = 2000
	for _, mostPerSlot := range []int{2, 3, 6} {
		random := rand.New(rand.NewPCG(1, 2))
		queue := uplink.New[uplink.Impact](uplink.Options{Gap: milli, Policy: uplink.Lookahead(uplink.LookaheadOptions{DiscountPercent: 10})})
		var jobs []job
		var total uplink.Impact
		for slot := 1; slot <= slots || queue.Len() > 0; slot++ {
			now := time.Duration(slot) * milli
			for n := random.IntN(mostPerSlot + 1); n > 0 && slot <= slots; n-- {
				j := job{slot, slot + random.IntN(6), uplink.Impact(1 + random.IntN(100))}
				jobs = append(jobs, j)
				queue.Enqueue(now, uplink.Command[uplink.Impact]{Payload: j.worth, Worth: j.worth, Deadline: time.Duration(j.last) * milli})
			}
			for d, ok := queue.Send(now); ok; d, ok = queue.Send(now) {
				if !d.Dropped {
					total += d.Payload
				}
			}
		}
		share := float64(total) / float64(offlineOptimum(jobs))
		t.Logf("up to %d commands a slot: %.1f%%", mostPerSlot, 100*share)
		if share < 0.96 || share > 1 {
			t.Errorf("with up to %d commands a slot it kept %.3f of the optimum", mostPerSlot, share)
		}
	}
}

func TestLookaheadFindsTheUrgentCommandInALongQueue(t *testing.T) {
	for _, c := range []struct {
		waiting, urgent int
		worth           uplink.Impact
	}{{17, 16, 9}, {80, 40, 1000}, {80, 40, 1}} {
		backlog := uplink.Backlog{Waiting: slices.Repeat([]uplink.Ticket{{Worth: 10, SendTime: 50 * milli}}, c.waiting)}
		backlog.Waiting[c.urgent].Worth, backlog.Waiting[c.urgent].Deadline = c.worth, 10*milli
		if choice := uplink.Lookahead(uplink.LookaheadOptions{}).Choose(backlog); choice != (uplink.Choice{Index: c.urgent}) {
			t.Errorf("%+v gave %+v", c, choice)
		}
	}
}

// firstWins is onePrize with nothing under way, in which a command that does not win costs a little.
type firstWins struct{ uplink.Deadlines }

func (firstWins) Prospect(backlog *uplink.Backlog, command *uplink.Ticket, leaves time.Duration) uplink.Prospect {
	prospect := onePrize{}.Prospect(backlog, command, leaves)
	prospect.Cost = 1
	return prospect
}

func TestLookaheadAllowsForWhatIsAlreadyInThePacket(t *testing.T) {
	queue := uplink.New[string](uplink.Options{PerPacket: 2, Policy: uplink.Lookahead(uplink.LookaheadOptions{Outlook: firstWins{}})})
	queue.Enqueue(0, uplink.Command[string]{Payload: "light", Worth: 5})
	queue.Enqueue(0, uplink.Command[string]{Payload: "heavy", Worth: 9})
	want := []uplink.Departure[string]{{Payload: "heavy"}, {Payload: "light", Dropped: true}}
	if packet, _ := queue.SendPacket(0); !slices.Equal(packet, want) {
		t.Errorf("sent %+v", packet)
	}
}
