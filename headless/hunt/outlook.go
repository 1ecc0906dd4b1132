package hunt

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// An outlook judges Saucer Hunt's commands for lookahead, from the config and a game.Situation alone.
type outlook struct {
	rules     *game.Rules
	futures   *futures
	diesOnHit bool
	weapons   []aimedWeapon
	// heaviest lists the weapons by their damage.
	heaviest []weapons.ID
	// firesAll means that the player is expected to fire each weapon at each saucer.
	firesAll bool
	flows    []uplink.Curve

	latency, pipelineDelay, gap time.Duration
	// pastShip is how far beyond the ship a saucer leaves, on average over the two sides.
	pastShip weapons.Distance
	// perTick is what the player scores in a tick, and so what an early kill saves.
	perTick uplink.Impact
}

type aimedWeapon struct {
	damage uplink.Impact
	reach  weapons.Distance
	flight game.Tick
	// lead is how long before the saucer is over the ship the player fires it.
	lead time.Duration
	// delays has each of the link's delays, and the futures in which this weapon's command meets it. In the others it is lost.
	delays []delay
}

type delay struct {
	time    time.Duration
	futures uplink.Futures
}

func newOutlook(config Config, rules *game.Rules, f *futures) *outlook {
	network := config.Network.Effective()
	o := &outlook{
		rules: rules, futures: f, diesOnHit: config.Saucer.DiesOnHit, firesAll: config.Player.Model != ai.Chooser,
		latency: numeric.FromMillis(network.LatencyMS), pipelineDelay: config.Pipeline.Delay(), gap: network.CommandTime(),
		pastShip: weapons.Cells(config.Field.WidthCells) / 2,
	}
	var widest weapons.Distance
	for i, weapon := range config.Weapons {
		id := weapons.ID(i)
		o.weapons = append(o.weapons, aimedWeapon{
			damage: impactOf(1, damageOf(weapon)), reach: rules.Reach(id), flight: rules.FlightTicks(id),
			lead: config.Player.Lead(rules, id), delays: delaysOf(network, i),
		})
		o.heaviest, widest = append(o.heaviest, id), max(widest, rules.Reach(id))
	}
	slices.SortStableFunc(o.heaviest, func(a, b weapons.ID) int { return cmp.Compare(o.weapons[b].damage, o.weapons[a].damage) })
	if config.Arcade.QuickExit {
		o.pastShip = min(o.pastShip, widest)
	}
	for _, flow := range config.Flows {
		o.flows = append(o.flows, flow.Line().Curve())
	}
	return o
}

// delaysOf deals the futures out among the link's typical delays and its losses, in another way for each weapon.
func delaysOf(network link.Config, weapon int) []delay {
	times, lostShare := network.Fates()
	delays := make([]delay, len(times))
	lost := min(futureCount-1, int(float64(lostShare*futureCount)+0.5))
	for k := range futureCount {
		// Odd steps visit all the futures.
		place := (k*(2*weapon+13) + 7*weapon) % futureCount
		if place >= lost {
			d := &delays[(place-lost)*len(times)/(futureCount-lost)]
			d.futures |= 1 << k
		}
	}
	for i := range delays {
		delays[i].time = times[i]
	}
	return delays
}

// Hopeless holds for a shot whose saucer has gone or is past its reach, and for a message that is too old.
func (o *outlook) Hopeless(backlog *uplink.Backlog, command *uplink.Ticket) bool {
	if int(command.Flow) >= len(o.weapons) {
		return command.Deadline > 0 && backlog.Now > command.Deadline
	}
	s, seen := backlog.Observation.(*game.Situation)
	return seen && (!s.InSight || command.Target != s.Sighting.Number || s.Sighting.ShortOfShip < -o.weapons[command.Flow].reach)
}

func (o *outlook) Prospect(backlog *uplink.Backlog, command *uplink.Ticket, leaves time.Duration) uplink.Prospect {
	s, seen := backlog.Observation.(*game.Situation)
	var p uplink.Prospect
	switch {
	case int(command.Flow) >= len(o.weapons):
		p = uplink.Prospect{Futures: uplink.AllFutures, Worth: o.flows[int(command.Flow)-len(o.weapons)].At(leaves - command.QueuedAt + o.latency)}
	case !seen || s.Sighting.Speed == 0: // a network client needs two updates to know a speed
		return uplink.Prospect{Futures: uplink.AllFutures, Worth: command.Worth}
	default:
		p = o.shot(s, &o.weapons[command.Flow], s.Time+leaves-backlog.Now)
	}
	if seen && leaves == backlog.Now && o.expectsMore(s) {
		p.Cost = o.holdUp(s, command.SendTime)
	}
	return p
}

func (o *outlook) UnderWay(backlog *uplink.Backlog, prospects []uplink.Prospect) []uplink.Prospect {
	s, seen := backlog.Observation.(*game.Situation)
	if !seen || !o.diesOnHit || !s.InSight || s.Sighting.Speed == 0 {
		return prospects
	}
	for _, sent := range s.Sent {
		if p := o.shot(s, &o.weapons[sent.Weapon], sent.At); p.Futures != 0 {
			prospects = append(prospects, p)
		}
	}
	return prospects
}

// shot returns the prospect of a command for the saucer in sight that leaves at a time of the game.
func (o *outlook) shot(s *game.Situation, w *aimedWeapon, leaves time.Duration) uplink.Prospect {
	latency := o.latency
	if s.Hidden {
		latency = 0
	}
	p := uplink.Prospect{Futures: o.hits(s, w, s.Sighting.ShortOfShip, s.Now, leaves), Worth: w.damage}
	if !o.diesOnHit || p.Futures == 0 {
		return p
	}
	ahead := o.rules.NearestTick(leaves+latency) + w.flight - s.Now
	p.Prize, p.At = 1, o.rules.Time(ahead)
	saved := o.perTick * uplink.Impact(max(0, o.ticksToFly(s, s.Sighting.ShortOfShip+o.pastShip)-ahead))
	p.Worth += saved
	if o.expectsMore(s) {
		p.Worth = o.beforeTheRest(s, p, saved, latency)
	}
	return p
}

// hits returns the futures in which a command hits, if its saucer is so far short of the ship on some tick.
func (o *outlook) hits(s *game.Situation, w *aimedWeapon, short weapons.Distance, from game.Tick, leaves time.Duration) (hits uplink.Futures) {
	band := o.bandOf(s)
	for _, d := range w.delays {
		if s.Hidden {
			d.time = 0
		}
		// A bullet explodes at the end of its last tick.
		if end := o.rules.NearestTick(leaves+d.time) + w.flight; end > from && end <= o.rules.Ticks() {
			hits |= d.futures & o.futures.flying(band, s.Sighting.Speed, short-w.reach, short+w.reach, o.rules.Time(end-from))
		}
	}
	return hits
}

func (o *outlook) bandOf(s *game.Situation) int {
	return o.futures.bandOf(o.rules.FirstWaveSpeed(s.Sighting.Speed, s.Sighting.Number))
}

// ticksToFly returns how long the saucer would take over a distance at its present speed, within the game.
func (o *outlook) ticksToFly(s *game.Situation, distance weapons.Distance) game.Tick {
	return o.rules.NearestTick(min(s.Sighting.Speed.TimeFor(max(0, distance)), o.rules.Time(o.rules.Ticks()-s.Now)))
}

// expectsMore reports whether the player has yet to fire some weapons at the saucer.
func (o *outlook) expectsMore(s *game.Situation) bool {
	return o.firesAll && s.Loaded != 0 && s.InSight && s.Sighting.Speed > 0
}

// firesIn returns when a loaded weapon is likely to be fired, in ticks from now, and how far short the saucer will then be.
func (o *outlook) firesIn(s *game.Situation, w *aimedWeapon) (game.Tick, weapons.Distance) {
	speed := s.Sighting.Speed
	short := min(s.Sighting.ShortOfShip, speed.Over(w.lead-o.rules.Time(1)/2))
	return max(1, o.ticksToFly(s, s.Sighting.ShortOfShip-short)), short
}

// rest returns the futures in which the loaded weapons hit, and their damage summed over the futures,
// if the link is free from some time. Each volley goes heaviest first.
func (o *outlook) rest(s *game.Situation, freeAt time.Duration) (hit uplink.Futures, total uplink.Impact) {
	for place, id := range o.heaviest {
		if !s.Loaded.Has(id) {
			continue
		}
		w := &o.weapons[id]
		wait, short := o.firesIn(s, w)
		leaves := max(freeAt, o.rules.Time(s.Now+wait)+o.pipelineDelay)
		for _, heavier := range o.heaviest[:place] {
			if s.Loaded.Has(heavier) && o.weapons[heavier].lead == w.lead {
				leaves += o.gap
			}
		}
		hits := o.hits(s, w, short, s.Now+wait, leaves)
		if o.diesOnHit {
			hits &^= hit
		}
		hit |= hits
		total += w.damage * count(hits)
	}
	return hit, total
}

// holdUp returns what the loaded weapons lose if the link is busy for so long from now.
func (o *outlook) holdUp(s *game.Situation, busy time.Duration) uplink.Impact {
	soonest := o.rules.Ticks()
	for id := range o.weapons {
		if s.Loaded.Has(weapons.ID(id)) {
			wait, _ := o.firesIn(s, &o.weapons[id])
			soonest = min(soonest, s.Now+wait)
		}
	}
	if s.Time+busy <= o.rules.Time(soonest)+o.pipelineDelay {
		return 0
	}
	_, free := o.rest(s, 0)
	_, held := o.rest(s, s.Time+busy)
	return max(0, free-held) / futureCount
}

// beforeTheRest returns a hit's worth, given that the loaded weapons may kill the saucer too. They explode a lag after it reaches
// the ship. Where the hit comes first, it takes their kill. Where it comes later, it counts only if they have missed.
func (o *outlook) beforeTheRest(s *game.Situation, p uplink.Prospect, saved uplink.Impact, latency time.Duration) uplink.Impact {
	hit, damage := o.rest(s, 0)
	var later uplink.Futures
	if t := p.At - latency - o.pipelineDelay; t > 0 {
		const far = 1e6 * weapons.Cell
		later = p.Futures & o.futures.flying(o.bandOf(s), s.Sighting.Speed, s.Sighting.ShortOfShip, far, t)
	}
	ifFirst := p.Worth - (damage+saved*count(hit))/futureCount
	ifLater := p.Worth * count(^hit) / futureCount
	return (ifFirst*count(p.Futures&^later) + ifLater*count(later)) / count(p.Futures)
}

func count(futures uplink.Futures) uplink.Impact {
	return uplink.Impact(bits.OnesCount64(uint64(futures)))
}
