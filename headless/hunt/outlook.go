package hunt

import (
	"cmp"
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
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

	latency, jitter, pipelineDelay, gap time.Duration
	// pastShip is how far beyond the ship a saucer leaves, on average over the two sides.
	pastShip weapons.Distance
	prices   Prices
}

type aimedWeapon struct {
	damage uplink.Impact
	reach  weapons.Distance
	// A hit within centre of the saucer's own adds the bonus.
	bonus  uplink.Impact
	centre weapons.Distance
	flight game.Tick
	// lead is how long before the saucer is over the ship the player fires it.
	lead time.Duration
	// delays has each of the link's delays, and the futures in which this weapon's command meets it. In the others it is lost.
	delays []delay
	// timings are equally likely amounts by which it is fired late.
	timings []time.Duration
}

type delay struct {
	// extra is beyond the usual latency, and may be negative.
	extra   time.Duration
	futures uplink.Futures
}

func newOutlook(config Config, rules *game.Rules, k Knowledge) *outlook {
	if k.futures == nil {
		k.futures = newFutures(config.Saucer)
	}
	network := config.Network.Effective()
	o := &outlook{
		rules: rules, futures: k.futures, prices: k.Prices, diesOnHit: config.Saucer.DiesOnHit, firesAll: config.Player.Model != ai.Chooser && !k.otherPlayer,
		latency: numeric.FromMillis(network.LatencyMS), pipelineDelay: config.Pipeline.Delay(), gap: network.CommandTime(),
		pastShip: weapons.Cells(config.Field.WidthCells) / 2,
	}
	delays, lost := network.Fates()
	o.jitter = (delays[len(delays)-1] - delays[0]) * 2 / 5 // the outer quarters are 2.5 standard deviations apart
	var widest weapons.Distance
	for i, weapon := range config.Weapons {
		id := weapons.ID(i)
		o.weapons = append(o.weapons, aimedWeapon{
			damage: impactOf(1, damageOf(weapon)), reach: rules.Reach(id), flight: rules.FlightTicks(id),
			bonus: impactOf(config.Arcade.CentreBonus, damageOf(weapon)), centre: min(rules.Reach(id), weapons.Cells(config.Arcade.CentreCells)),
			lead: config.Player.Lead(rules, id), delays: delaysOf(delays, lost, o.latency, i),
			timings: timingsOf(config.Player, config.Player.Lead(rules, id), o.jitter),
		})
		o.heaviest, widest = append(o.heaviest, id), max(widest, rules.Reach(id))
	}
	slices.SortStableFunc(o.heaviest, func(a, b weapons.ID) int { return cmp.Compare(o.weapons[b].damage, o.weapons[a].damage) })
	if config.Arcade.QuickExit {
		o.pastShip = min(o.pastShip, widest)
	}
	for _, flow := range config.Flows {
		o.flows = append(o.flows, flow.Curve())
	}
	return o
}

// delaysOf deals the futures out among the link's typical delays and its losses, in another way for each weapon.
func delaysOf(times []time.Duration, lostShare float64, usual time.Duration, weapon int) []delay {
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
		delays[i].extra = times[i] - usual
	}
	return delays
}

// Hopeless holds for a shot whose saucer has gone or is past its reach, and for a message that is too old.
func (o *outlook) Hopeless(backlog *uplink.Backlog, command *uplink.Ticket) bool {
	if int(command.Flow) >= len(o.weapons) {
		return uplink.Deadlines{}.Hopeless(backlog, command)
	}
	s, seen := backlog.Observation.(*game.Situation)
	return seen && (!s.InSight || command.Target != s.Sighting.Number || s.Sighting.ShortOfShip < -o.weapons[command.Flow].reach)
}

func (o *outlook) Prospect(backlog *uplink.Backlog, command *uplink.Ticket, leaves time.Duration) uplink.Prospect {
	s, seen := backlog.Observation.(*game.Situation)
	var p uplink.Prospect
	switch {
	case int(command.Flow) >= len(o.weapons):
		p = uplink.Prospect{Futures: uplink.AllFutures, Worth: o.flows[int(command.Flow)-len(o.weapons)].At(command.Age(leaves) + o.latency)}
	case !seen || s.Sighting.Speed == 0: // a network client needs two updates to know a speed
		return uplink.Prospect{Futures: uplink.AllFutures, Worth: command.Worth}
	default:
		p = o.shot(s, &o.weapons[command.Flow], s.Time+leaves-backlog.Now)
		p.Cost = o.prices.Stake
	}
	if seen && leaves == backlog.Now && o.expectsMore(s) {
		holdUp := o.holdUp(s, command.SendTime)
		if p.Prize > 0 { // after a kill there is nothing to hold up
			holdUp = holdUp * (^p.Futures).Count() / futureCount
		}
		p.Cost += holdUp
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
	hits, centred := o.hits(s, w, s.Sighting.ShortOfShip, s.Now, leaves)
	p := uplink.Prospect{Futures: hits, Worth: w.damage + o.prices.Stake}
	if centred != 0 {
		p.Worth += w.bonus * centred.Count() / hits.Count()
	}
	if !o.diesOnHit || p.Futures == 0 {
		return p
	}
	ahead := o.rules.NearestTick(leaves+s.Latency) + w.flight - s.Now
	p.Prize, p.At = 1, o.rules.Time(ahead)
	if o.jitter > 0 { // bullets that explode on one tick do so in their order of arrival
		p.At = leaves + s.Latency + o.rules.Time(w.flight-s.Now)
	}
	saved := o.prices.PerTick * uplink.Impact(max(0, o.ticksToFly(s, s.Sighting.ShortOfShip+o.pastShip)-ahead))
	p.Worth += saved
	if o.expectsMore(s) {
		p.Worth = o.beforeTheRest(s, p, saved)
	}
	return p
}

// hits returns the futures in which a command hits, and those in which it earns a bonus,
// if its saucer is so far short of the ship on some tick.
func (o *outlook) hits(s *game.Situation, w *aimedWeapon, short weapons.Distance, from game.Tick, leaves time.Duration) (hits, centred uplink.Futures) {
	band := o.bandOf(s)
	for _, d := range w.delays {
		// A bullet explodes at the end of its last tick.
		if end := o.rules.NearestTick(leaves+max(0, s.Latency+d.extra)) + w.flight; end > from && end <= o.rules.Ticks() {
			hits |= d.futures & o.futures.flying(band, s.Sighting.Speed, short-w.reach, short+w.reach, o.rules.Time(end-from))
			if w.bonus > 0 {
				centred |= d.futures & o.futures.flying(band, s.Sighting.Speed, short-w.centre, short+w.centre, o.rules.Time(end-from))
			}
		}
	}
	return hits, centred
}

func (o *outlook) bandOf(s *game.Situation) int {
	return o.futures.bandOf(o.rules.FirstWaveSpeed(s.Sighting.Speed, s.Sighting.Number))
}

// ticksToFly returns how long the saucer would take over a distance at its present speed, within the game.
func (o *outlook) ticksToFly(s *game.Situation, distance weapons.Distance) game.Tick {
	return o.rules.NearestTick(min(s.Sighting.Speed.TimeFor(max(0, distance)), o.rules.Time(o.rules.Ticks()-s.Now)))
}
