package uplink

import (
	"cmp"
	"slices"
	"sync"
	"time"
)

type lookahead struct {
	LookaheadOptions
	// weights has each packet's, from the first, out of fullWeight.
	weights  [MostPlanned]Impact
	races    *races // nil with no jitter
	planners sync.Pool
}

const fullWeight = 64

func newLookahead(options LookaheadOptions) *lookahead {
	l := &lookahead{LookaheadOptions: options}
	l.planners.New = func() any { return &planner{lookahead: l} }
	if options.Jitter > 0 {
		l.races = newRaces(options.Jitter)
	}
	share := Impact(1 << 30)
	for i := range l.weights {
		l.weights[i] = max(1, (share*fullWeight+1<<29)>>30)
		share = share * Impact(100-min(max(options.DiscountPercent, 0), 100)) / 100
	}
	return l
}

func (l *lookahead) Choose(backlog Backlog) Choice {
	p, _ := l.planners.Get().(*planner)
	p.backlog = backlog
	p.backlog.Room, p.backlog.PerPacket = max(1, backlog.Room), max(1, backlog.PerPacket)
	choice := p.choose()
	p.backlog = Backlog{}
	l.planners.Put(p)
	return choice
}

// A planner is the memory for one choice.
type planner struct {
	*lookahead
	backlog Backlog
	// candidates are the commands to plan, the most valuable first.
	candidates []candidate
	// atOnce has the prospects of leaving now, in the order in which the candidates were gathered.
	atOnce []Prospect
	// prospects are those of each candidate in turn, by the number of its packet.
	prospects [MostPlanned][MostPlanned]knownProspect
	// underWay has those that have departed, and then those that are in this packet.
	underWay []Prospect
	departed int
	// contenders is where value gathers the prospects that compete.
	contenders []contender
}

type candidate struct {
	index    int // in the backlog
	gathered int // in atOnce
	// value is what it brings if it leaves now, and urgency how much of that it loses if it is left out of the plan.
	value, urgency Impact
	sendTime       time.Duration
}

type knownProspect struct {
	Prospect
	leaves time.Duration
	// sure is the weighted part of its value that no other command can take.
	sure Impact
}

// An order lists candidates, the first to leave first. It may leave some out.
type order struct {
	list [MostPlanned]uint8
	n    int
}

func (o order) with(candidate uint8, place int) order {
	for i := o.n; i > place; i-- {
		o.list[i] = o.list[i-1]
	}
	o.list[place] = candidate
	o.n++
	return o
}

func (o order) without(place int) order {
	o.n--
	for i := place; i < o.n; i++ {
		o.list[i] = o.list[i+1]
	}
	return o
}

func (p *planner) choose() Choice {
	if hopeless, found := p.gather(); found {
		return Choice{Index: hopeless, Drop: true}
	}
	p.underWay = p.Outlook.UnderWay(&p.backlog, p.underWay[:0])
	p.departed = len(p.underWay)
	for i := range p.backlog.Packed {
		if prospect := p.Outlook.Prospect(&p.backlog, &p.backlog.Packed[i], p.backlog.Now); prospect.Prize > 0 {
			p.underWay = append(p.underWay, prospect)
		}
	}
	best := p.search()
	if best.n == 0 {
		return Choice{Index: p.candidates[len(p.candidates)-1].index, Drop: true}
	}
	return Choice{Index: p.candidates[best.list[0]].index}
}

// gather picks the candidates, unless it finds a hopeless command. Of a very long queue it reads only the two ends.
func (p *planner) gather() (hopeless int, found bool) {
	const eachEnd = 512
	waiting := p.backlog.Waiting
	p.candidates = p.candidates[:0]
	for i := 0; i < len(waiting); i++ {
		if i == eachEnd {
			i = max(i, len(waiting)-eachEnd)
		}
		if p.Outlook.Hopeless(&p.backlog, &waiting[i]) {
			return i, true
		}
		p.candidates = append(p.candidates, candidate{index: i, gathered: len(p.candidates), sendTime: max(waiting[i].SendTime, p.Spacing)})
	}
	p.rank()
	for c := range p.candidates {
		for packet := range p.candidates {
			p.prospects[c][packet].leaves = -1
		}
		p.know(&p.prospects[c][0], p.atOnce[p.candidates[c].gathered], p.backlog.Now, 0)
	}
	return 0, false
}

// rank keeps MostPlanned of the candidates, the most valuable first. If there are more, half are chosen for their value and half for their urgency.
func (p *planner) rank() {
	tooMany := len(p.candidates) > MostPlanned
	p.atOnce = p.atOnce[:0]
	for i := range p.candidates {
		c := &p.candidates[i]
		p.atOnce = append(p.atOnce, p.prospect(c, p.backlog.Now))
		c.value = p.atOnce[i].total()
		if tooMany {
			packets := max(1, MostPlanned/p.backlog.PerPacket)
			c.urgency = c.value - p.prospect(c, p.backlog.Now+time.Duration(packets)*c.sendTime).total()
		}
	}
	byValue := func(a, b candidate) int { return cmp.Or(cmp.Compare(b.value, a.value), a.index-b.index) }
	slices.SortFunc(p.candidates, byValue)
	if tooMany {
		slices.SortFunc(p.candidates[MostPlanned/2:], func(a, b candidate) int { return cmp.Or(cmp.Compare(b.urgency, a.urgency), byValue(a, b)) })
		p.candidates = p.candidates[:MostPlanned]
		slices.SortFunc(p.candidates, byValue)
	}
}

func (p *planner) prospect(c *candidate, leaves time.Duration) Prospect {
	return p.Outlook.Prospect(&p.backlog, &p.backlog.Waiting[c.index], leaves)
}

// total is its worth summed over the futures, if nothing competes with it.
func (p Prospect) total() Impact { return p.Worth * p.Futures.Count() }

func (p *planner) search() order {
	var best order
	value := p.value(&best)
	for c := range p.candidates {
		best, value = p.insert(best, value, uint8(c))
	}
	const mostPasses = 3
	for pass := 0; pass < mostPasses && !p.Quick && len(p.candidates) > 2; pass++ {
		before := value
		for c := range p.candidates {
			best, value = p.move(best, value, uint8(c))
		}
		if best, value = p.swap(best, value); value == before {
			break
		}
	}
	return best
}

// insert returns the order with a candidate at its best place, and the latest of equal ones. It leaves out only a
// candidate that would do harm, since one that succeeds in none of the 64 futures may still have a small chance.
func (p *planner) insert(into order, value Impact, candidate uint8) (order, Impact) {
	best, placed := into, false
	for place := into.n; place >= 0; place-- {
		trial := into.with(candidate, place)
		if v := p.value(&trial); v > value || v == value && !placed {
			best, value, placed = trial, v, true
		}
	}
	return best, value
}

// move takes a candidate out of the order and inserts it again, if that is better.
func (p *planner) move(current order, value Impact, candidate uint8) (order, Impact) {
	rest, restValue := current, value
	if place := slices.Index(current.list[:current.n], candidate); place >= 0 {
		rest = current.without(place)
		restValue = p.value(&rest)
	}
	if moved, v := p.insert(rest, restValue, candidate); v > value {
		return moved, v
	}
	return current, value
}

// swap tries each later command in the first place, and the first in that one's.
func (p *planner) swap(best order, value Impact) (order, Impact) {
	for place := 2; place < best.n; place++ {
		trial := best
		trial.list[0], trial.list[place] = trial.list[place], trial.list[0]
		if v := p.value(&trial); v > value {
			best, value = trial, v
		}
	}
	return best, value
}

// value returns what an order brings, summed over the futures and weighted by packet.
func (p *planner) value(o *order) Impact {
	var total Impact
	contenders := p.contenders[:0]
	for i := range p.underWay {
		contenders = append(contenders, contender{&p.underWay[i], fullWeight, min(0, i-p.departed)})
	}
	leaves, packet, room, gap := p.backlog.Now, 0, p.backlog.Room, time.Duration(0)
	for _, c := range o.list[:o.n] {
		if room == 0 {
			leaves, packet, room, gap = leaves+gap, packet+1, p.backlog.PerPacket, 0
		}
		room--
		gap = max(gap, p.candidates[c].sendTime)
		known := &p.prospects[c][packet]
		if known.leaves != leaves {
			p.know(known, p.prospect(&p.candidates[c], leaves), leaves, packet)
		}
		total += known.sure
		if known.Prize > 0 && known.Futures != 0 {
			contenders = append(contenders, contender{&known.Prospect, p.weights[packet], packet})
		}
	}
	p.contenders = contenders
	if p.races != nil {
		return total + p.races.valueOfContest(contenders)
	}
	return total + valueOfContest(contenders)
}

func (p *planner) know(known *knownProspect, prospect Prospect, leaves time.Duration, packet int) {
	sure := -prospect.Cost * AllFutures.Count()
	if prospect.Prize <= 0 {
		sure += prospect.total()
	}
	known.Prospect, known.leaves, known.sure = prospect, leaves, sure*p.weights[packet]
}
