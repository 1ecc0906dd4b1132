package game

import (
	"time"

	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/weapons"
)

// A clock divides a game into ticks.
type clock struct {
	tick  time.Duration
	ticks Tick
}

func (c clock) timeOf(t Tick) time.Duration { return time.Duration(t) * c.tick }

func (c clock) tickOf(t time.Duration) Tick { return Tick(t / c.tick) }

func (c clock) firstTickFrom(t time.Duration) Tick { return c.tickOf(t + c.tick - 1) }

// FlightRules are all that decides how saucers fly. Rules whose FlightRules are equal, by
// ==, give each saucer of a game the same flight.
type FlightRules struct {
	clock
	width, shipX weapons.Distance
	// exitPastShip is how far beyond the ship a saucer leaves, if the edge is not nearer.
	exitPastShip weapons.Distance
	cruise       chance.Span // of weapons.Speed
	variationPPM int64
	legTicks     chance.Span // in base ticks
	waves        waves
}

// FlightRules returns the part of the rules that decides the flights.
func (r *Rules) FlightRules() FlightRules { return r.flying }

func (c Config) flying() FlightRules {
	flying := FlightRules{
		clock:        clock{tick: numeric.FromMillis(c.Game.TickMS)},
		width:        weapons.Cells(c.Field.WidthCells),
		shipX:        weapons.Cells(c.Field.ShipXCells),
		cruise:       chance.Range(int64(weapons.Cells(c.Saucer.MinCruise)), int64(weapons.Cells(c.Saucer.MaxCruise))),
		variationPPM: millionths(c.Saucer.Variation),
		legTicks:     chance.Range(int64(c.Saucer.MinLegTicks), int64(c.Saucer.MaxLegTicks)),
		waves:        waves{c.Arcade.Waves, c.Arcade.SaucersPerWave, millionths(c.Arcade.WaveSpeedup)},
	}
	flying.ticks = flying.tickOf(numeric.FromMillis(c.Game.DurationS * 1000))
	if !c.Arcade.QuickExit {
		flying.exitPastShip = flying.width
		return flying
	}
	for _, weapon := range c.Weapons {
		flying.exitPastShip = max(flying.exitPastShip, weapon.Weapon().Reach(weapons.Cells(c.Saucer.RadiusCells)))
	}
	return flying
}

// flights draws the flights of one game, and keeps them in case it is played again.
type flights struct {
	flying FlightRules
	stream chance.Stream
	kept   []flight // by saucer, from the first
	legs   []leg    // of the kept flights
	spare  flight
}

// keptLegs bounds the memory of a long game, whose later flights are drawn each time.
const keptLegs = 1 << 16

func (fs *flights) start(flying *FlightRules, id ID) {
	if stream := chance.OfGame(id.Seed, id.Number); stream != fs.stream || *flying != fs.flying {
		fs.flying, fs.stream, fs.kept, fs.legs = *flying, stream, fs.kept[:0], fs.legs[:0]
	}
}

// of returns a saucer's flight, which is good until the next call. Ask for them in order.
func (fs *flights) of(saucer int) *flight {
	switch {
	case saucer < len(fs.kept):
	case len(fs.legs) < keptLegs:
		fs.kept = append(fs.kept, flight{})
		fs.legs = fs.kept[saucer].draw(&fs.flying, fs.stream, saucer, fs.legs)
	default:
		fs.spare.draw(&fs.flying, fs.stream, saucer, fs.spare.legs[:0])
		return &fs.spare
	}
	return &fs.kept[saucer]
}
