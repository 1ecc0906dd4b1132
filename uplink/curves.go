package uplink

import (
	"slices"
	"sort"
	"time"
)

// A Forecast is what delay will do to each flow's commands.
type Forecast struct {
	// Curves has flow i's at index i. A flow beyond them neither gains nor loses.
	Curves []Curve
	// Latency is added to a command's wait to give its delay.
	Latency time.Duration
	// Spacing is the least time expected between packets, for a link that is slower than its Options say.
	Spacing time.Duration
}

func (f Forecast) clone() Forecast {
	f.Curves = slices.Clone(f.Curves)
	for i, curve := range f.Curves {
		f.Curves[i] = slices.Clone(curve)
	}
	return f
}

func (f *Forecast) impact(ticket *Ticket, sentAt time.Duration) Impact {
	return of(f.Curves, ticket.Flow).At(ticket.Age(sentAt) + f.Latency)
}

func (f *Forecast) sendTime(ticket *Ticket) time.Duration { return max(ticket.SendTime, f.Spacing) }

// greatestLoss returns the command that would lose most by waiting so much
// longer, for the time that it takes to send. Of equal ones it returns the oldest.
func (f *Forecast) greatestLoss(backlog Backlog, longer time.Duration) int {
	var best int
	var bestChange Impact
	for i := range backlog.Waiting {
		ticket := &backlog.Waiting[i]
		change := f.impact(ticket, backlog.Now+longer) - f.impact(ticket, backlog.Now)
		if i == 0 || lessPerTime(int64(change), f.sendTime(ticket), int64(bestChange), f.sendTime(&backlog.Waiting[best])) {
			best, bestChange = i, change
		}
	}
	return best
}

// Steepest orders as Priority does, but by each curve's slope at the delay that
// its command has reached. It can starve a command whose curve has flattened.
func Steepest(forecast Forecast) Policy {
	s := &steepest{Forecast: forecast.clone()}
	for _, curve := range forecast.Curves {
		if len(curve) > 0 {
			s.flatFrom = max(s.flatFrom, curve[len(curve)-1].Delay)
		}
	}
	return s
}

type steepest struct {
	Forecast
	// flatFrom is the delay at which the last curve ends.
	flatFrom time.Duration
}

func (s *steepest) Choose(backlog Backlog) Choice {
	// Commands past the end of every curve all tie, so one of them can stand for the rest.
	waiting := backlog.Waiting
	stale := sort.Search(len(waiting), func(i int) bool { return backlog.Now-waiting[i].QueuedAt+s.Latency < s.flatFrom })
	skipped := max(0, stale-1)
	if backlog.renews {
		skipped = 0
	}
	backlog.Waiting = waiting[skipped:]
	if best := s.greatestLoss(backlog, time.Millisecond); best > 0 {
		return Choice{Index: skipped + best}
	}
	return Choice{}
}

// MostPlanned is the longest queue for which BestOrder is exact, and the most commands that Lookahead plans.
const MostPlanned = 16

// BestOrder returns the policy that sends the waiting commands in the order
// that gives the greatest total impact, counting the time that each has waited.
// It is exact for up to MostPlanned commands of equal send times, and prefers
// the older where orders tie. Otherwise it sends the command that would lose
// most, for its send time, by going after all the others.
//
// It drops a command whose curve will never be above 0 again. Short of that, it
// can starve one for as long as others that have more to lose keep the link busy.
func BestOrder(forecast Forecast) Policy {
	return &bestOrder{forecast.clone(), forecast.patience(nil)}
}

// patience returns the longest wait after which each flow's curve can still be above its cost.
func (f Forecast) patience(costs []Impact) (p patience) {
	for flow, curve := range f.Curves {
		p = append(p, curve.uselessFrom(of(costs, Flow(flow)))-f.Latency-1)
	}
	return p
}

type bestOrder struct {
	Forecast
	patience patience
}

func (p *bestOrder) Choose(backlog Backlog) Choice {
	waiting, gap := backlog.Waiting, p.sendTime(&backlog.Waiting[0])
	var drain time.Duration
	equal := true
	for i := range waiting {
		if p.patience.spent(waiting[i].Flow, waiting[i].Age(backlog.Now)) {
			return Choice{Index: i, Drop: true}
		}
		const ages = 1000 * time.Hour
		drain, equal = min(ages, drain+p.sendTime(&waiting[i])), equal && p.sendTime(&waiting[i]) == gap
	}
	room, perPacket := max(1, backlog.Room), max(1, backlog.PerPacket)
	switch {
	case len(waiting) <= room || drain == 0:
		return Choice{}
	case !equal || len(waiting) > MostPlanned:
		return Choice{Index: p.greatestLoss(backlog, drain/time.Duration(perPacket))}
	}
	remembered := backlog.memo.entryFor(p, &backlog, gap)
	if remembered != nil && remembered.known {
		return Choice{Index: int(remembered.index)}
	}
	var impacts table
	var waits [MostPlanned]time.Duration
	for place := range waiting {
		waits[place] = gap * time.Duration((place-room+perPacket)/perPacket)
	}
	for i := range waiting {
		curve, delay, after := of(p.Curves, waiting[i].Flow), waiting[i].Age(backlog.Now)+p.Latency, 0
		for place, wait := range waits[:len(waiting)] {
			for after < len(curve) && curve[after].Delay <= delay+wait {
				after++
			}
			impacts[i][place] = int64(curve.before(after, delay+wait))
		}
	}
	best := impacts.bestForFirstPlace(len(waiting))
	if remembered != nil {
		remembered.index, remembered.known = uint8(best), true
	}
	return Choice{Index: best}
}
