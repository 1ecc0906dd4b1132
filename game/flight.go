package game

import (
	"cmp"
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/weapons"
)

// A flight is one saucer's whole path, as a short list of legs. It is drawn in
// real time and only sampled at ticks, so the tick's length does not change it.
// Times count from the saucer's appearance, and distances from its own edge.
type flight struct {
	fromLeft bool
	toShip   weapons.Distance
	legs     []leg
	// lastAge is the age in ticks at which the saucer moves past its exit,
	// or an age that no game reaches.
	lastAge Tick
}

// A leg is a stretch of a flight at one speed.
type leg struct {
	start, end time.Duration
	from       weapons.Distance
	speed      weapons.Speed
}

func (l *leg) flownAt(t time.Duration) weapons.Distance { return l.from + l.speed.Over(t-l.start) }

// draw replaces the flight with that of a game's saucer. It appends the legs to room, and returns that.
func (f *flight) draw(sky *Sky, game chance.Stream, saucer int, room []leg) []leg {
	stream := game.OfSaucer(saucer, chance.Flight)
	side, pace := stream.Pair(0)
	*f = flight{fromLeft: side.In(chance.Range(0, 1)) == 0, toShip: sky.shipX, lastAge: sky.ticks}
	if !f.fromLeft {
		f.toShip = sky.width - sky.shipX
	}
	exit := min(sky.width, f.toShip+sky.exitPastShip)
	cruise := sky.waves.spedUp(pace.In(sky.cruise), saucer)
	spread := cruise * sky.variationPPM / 1e6
	speeds := chance.Range(max(1, cruise-spread), cruise+spread)

	first, horizon := len(room), sky.timeOf(sky.ticks)
	var now time.Duration
	var flown weapons.Distance
	for draw := uint64(1); flown <= exit && now <= horizon; draw++ {
		length, pace := stream.Pair(draw)
		baseTicks, speed := length.In(sky.legTicks), pace.In(speeds)
		end := now + time.Duration(baseTicks)*weapons.BaseTick
		room = append(room, leg{start: now, end: end, from: flown, speed: weapons.Speed(speed)})
		now, flown = end, flown+weapons.Distance(speed*baseTicks)
	}
	f.legs = room[first:]
	if flown > exit {
		last := &room[len(room)-1]
		f.lastAge = sky.firstTickFrom(last.start+last.speed.TimeFor(exit+1-last.from)) - 1
	}
	return room
}

// legAt returns the index of the leg flown at time t, searching on from an earlier leg.
func (f *flight) legAt(t time.Duration, earlier int) int {
	i := earlier
	for i < len(f.legs)-1 && f.legs[i].end <= t {
		i++
	}
	return i
}

// sighting shows the saucer at an age that lies in leg i.
func (f *flight) sighting(r *Rules, number, i int, age time.Duration) Sighting {
	l := &f.legs[i]
	seen := Sighting{Number: number, ShortOfShip: f.toShip - l.flownAt(age), Speed: l.speed}
	if l.end-age <= r.arcade.tell && i+1 < len(f.legs) {
		seen.Tell = Tell(cmp.Compare(f.legs[i+1].speed, l.speed))
	}
	return seen
}

// firstWithin returns the first age, from the one given, at which the saucer's
// speed at that age would carry it to the ship within lead, or never.
func (f *flight) firstWithin(c clock, lead time.Duration, from Tick, earlierLeg int) Tick {
	for i := earlierLeg; i < len(f.legs); i++ {
		l := &f.legs[i]
		short := f.toShip - l.from - l.speed.Over(lead)
		if i+1 < len(f.legs) && short > f.legs[i+1].from-l.from {
			continue
		}
		age := max(from, c.firstTickFrom(min(l.end, l.start+l.speed.TimeFor(max(0, short)))))
		if c.timeOf(age) < l.end {
			return age
		}
	}
	return never
}
