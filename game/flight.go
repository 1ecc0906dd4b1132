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

	// The last answers of foresee and alarm, which every weapon of a
	// volley and every condition of a sweep is likely to ask for again.
	seen struct {
		age   Tick
		leg   int
		short weapons.Distance
	}
	rung struct {
		lead      time.Duration
		from, age Tick
	}
}

// A leg is a stretch of a flight at one speed.
type leg struct {
	start, end time.Duration
	from       weapons.Distance
	speed      weapons.Speed
}

// flownAt takes a time that is not before the leg's start. It is Speed.Over without the cost of signs.
func (l *leg) flownAt(t time.Duration) weapons.Distance {
	const micro, baseTickMicros = uint64(time.Microsecond), uint64(weapons.BaseTick / time.Microsecond)
	return l.from + weapons.Distance(uint64(l.speed)*(uint64(t-l.start)/micro)/baseTickMicros)
}

// draw replaces the flight with that of a game's saucer. It appends the legs to room, and returns that.
func (f *flight) draw(flying *FlightRules, game chance.Stream, saucer int, room []leg) []leg {
	stream := game.OfSaucer(saucer, chance.Flight)
	side, pace := stream.Pair(0)
	*f = flight{fromLeft: side.In(chance.Range(0, 1)) == 0, toShip: flying.shipX, lastAge: flying.ticks}
	if !f.fromLeft {
		f.toShip = flying.width - flying.shipX
	}
	exit := min(flying.width, f.toShip+flying.exitPastShip)
	cruise := flying.waves.spedUp(pace.In(flying.cruise), saucer)
	spread := cruise * flying.variationPPM / 1e6
	var course course
	course.stream, course.exit, course.horizon = stream, exit, flying.timeOf(flying.ticks)
	course.lengths, course.speeds = flying.legTicks, chance.Range(max(1, cruise-spread), cruise+spread)

	first := len(room)
	room, flown := course.appendLegs(room)
	f.legs = room[first:]
	if flown > exit {
		last := &room[len(room)-1]
		f.lastAge = flying.firstTickFrom(last.start+last.speed.TimeFor(exit+1-last.from)) - 1
	}
	return room
}

// A course is what a flight's legs are drawn from. Behind a pointer, it leaves the processor's registers to the drawing.
type course struct {
	stream          chance.Stream
	lengths, speeds chance.Span
	exit            weapons.Distance
	horizon         time.Duration
}

// appendLegs draws legs until one passes the exit or the horizon, and returns how far they go.
func (c *course) appendLegs(legs []leg) ([]leg, weapons.Distance) {
	var now time.Duration
	var flown weapons.Distance
	for draw := uint64(1); flown <= c.exit && now <= c.horizon; draw++ {
		length, pace := c.stream.Pair(draw)
		baseTicks, speed := length.In(c.lengths), pace.In(c.speeds)
		end := now + time.Duration(baseTicks)*weapons.BaseTick
		legs = append(legs, leg{start: now, end: end, from: flown, speed: weapons.Speed(speed)})
		now, flown = end, flown+weapons.Distance(speed*baseTicks)
	}
	return legs, flown
}

// legAt returns the index of the leg flown at time t, searching on from an earlier leg.
func (f *flight) legAt(t time.Duration, earlier int) int {
	i, legs := earlier, f.legs
	for i < len(legs)-1 && legs[i].end <= t {
		i++
	}
	return i
}

// foresee returns the distance left to the ship at an age above 0, negative once past it. It searches on from an earlier leg.
func (f *flight) foresee(c clock, age Tick, earlierLeg int) weapons.Distance {
	if age != f.seen.age {
		f.lookAhead(c, age, earlierLeg)
	}
	return f.seen.short
}

func (f *flight) lookAhead(c clock, age Tick, earlierLeg int) {
	if age > f.seen.age {
		earlierLeg = max(earlierLeg, f.seen.leg)
	}
	f.seen.age, f.seen.leg = age, f.legAt(c.timeOf(age), earlierLeg)
	f.seen.short = f.toShip - f.legs[f.seen.leg].flownAt(c.timeOf(age))
}

// tell returns what the saucer signals at an age that lies in leg i.
func (f *flight) tell(r *Rules, i int, age time.Duration) Tell {
	if f.legs[i].end-age > r.arcade.tell || i+1 == len(f.legs) {
		return NoTell
	}
	return Tell(cmp.Compare(f.legs[i+1].speed, f.legs[i].speed))
}

// alarm returns what firstWithin does, and remembers the answer for the next to ask. The lead must be above 0.
func (f *flight) alarm(c clock, lead time.Duration, from Tick, earlierLeg int) Tick {
	if lead != f.rung.lead || from != f.rung.from {
		f.rung.lead, f.rung.from, f.rung.age = lead, from, f.firstWithin(c, lead, from, earlierLeg)
	}
	return f.rung.age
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
