package hunt

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/weapons"
)

// futures are 64 ways in which a saucer may fly on, given only its present speed. They follow from the
// [saucer] table alone, and from no game's seed. Each is kept as its mean speed over the present one,
// which scales to any speed nearby. It is safe for concurrent use.
//
// These figures decide games, so each product's float64 conversion keeps the compiler from fusing it with an addition.
type futures struct {
	saucer game.SaucerConfig
	// edges separate the bands of speed, which matter only where the limits of the cruise speed show.
	edges   [speedBands - 1]weapons.Speed
	bands   [speedBands]band
	spreads [speedBands][horizons]atomic.Pointer[spread]
}

const (
	speedBands = 16
	// Horizons go by whole base ticks up to 16, and then by eight to a doubling, up to about 9 minutes.
	horizons    = 96
	futureCount = 64
	// sameSpeed is the unit of a ratio of speeds.
	sameSpeed = 1 << 12
)

// A band is the speeds around one, in cells for each base tick.
type band struct {
	speed float64
	// The cruise speed lies between these. Lower ones are likelier, since their speeds lie closer together.
	leastCruise, mostCruise float64
}

// A spread is the futures at one horizon, slowest first. slowest[n] is the set of the first n.
type spread struct {
	ratios  [futureCount]int32
	slowest [futureCount + 1]uplink.Futures
}

func newFutures(s game.SaucerConfig) *futures {
	f := &futures{saucer: s}
	const least = 0.05 // of the slowest cruise speed; rarer speeds share the first band
	slowest, fastest := float64(s.MinCruise*max(least, 1-s.Variation)), float64(s.MaxCruise*(1+s.Variation))
	for i := range f.bands {
		if i > 0 {
			f.edges[i-1] = weapons.Speed(weapons.Cells(between(slowest, fastest, float64(i)/speedBands)))
		}
		speed := between(slowest, fastest, (float64(i)+0.5)/speedBands)
		f.bands[i] = band{speed, max(s.MinCruise, speed/(1+s.Variation)), min(s.MaxCruise, speed/max(1e-9, 1-s.Variation))}
	}
	return f
}

// between goes a share of the way from low to high, by ratio.
func between(low, high, share float64) float64 {
	return float64(low * numeric.Exp(float64(share*numeric.Log(high/low))))
}

// bandOf takes a speed of the first wave.
func (f *futures) bandOf(speed weapons.Speed) int {
	band := 0
	for step := speedBands / 2; step > 0; step /= 2 {
		if speed >= f.edges[band+step-1] {
			band += step
		}
	}
	return band
}

// horizonOf returns the horizon nearest to a time, and baseTicksOf that horizon's length.
func horizonOf(t time.Duration) int {
	ticks := uint64(max(1, (t+weapons.BaseTick/2)/weapons.BaseTick))
	shift := max(0, bits.Len64(ticks)-4)
	return min(horizons-1, 8*shift+int(ticks>>shift))
}

func baseTicksOf(horizon int) float64 {
	if horizon < 16 {
		return float64(horizon)
	}
	shift := horizon/8 - 1
	return float64((8+horizon%8)<<shift) + float64(int(1)<<shift-1)/2
}

// flying returns the futures in which a saucer, now at that speed and in that band, flies between two distances within a time.
func (f *futures) flying(band int, speed weapons.Speed, least, most weapons.Distance, t time.Duration) uplink.Futures {
	if most < 0 {
		return 0
	}
	const longest = 10 * time.Hour // which keeps Over within its range
	steady := max(1, int64(speed.Over(min(t, longest))))
	horizon := horizonOf(t)
	s := f.spreads[band][horizon].Load()
	if s == nil {
		s = f.spreadOf(band, horizon)
		f.spreads[band][horizon].Store(s)
	}
	notPast := s.upTo(int64(most) * sameSpeed / steady)
	if notPast == 0 || least <= 0 {
		return notPast
	}
	return notPast &^ s.upTo((int64(least)*sameSpeed-1)/steady)
}

// upTo returns the futures whose ratio is no more than a limit.
func (s *spread) upTo(limit int64) uplink.Futures {
	switch {
	case limit < int64(s.ratios[0]):
		return 0
	case limit >= int64(s.ratios[futureCount-1]):
		return uplink.AllFutures
	}
	n := int64(0)
	for step := int64(futureCount / 2); step > 0; step /= 2 {
		// The sign stands in for a branch, which the processor could not predict.
		n += step &^ ((limit - int64(s.ratios[(n+step-1)%futureCount])) >> 63)
	}
	return s.slowest[n]
}

func (f *futures) spreadOf(band, horizon int) *spread {
	var ratios [futureCount]int32
	order := make([]int, futureCount)
	for k := range ratios {
		ticks := baseTicksOf(horizon)
		ratios[k] = int32(math.Round(float64(sameSpeed*f.flown(f.bands[band], k, ticks)) / float64(f.bands[band].speed*ticks)))
		order[k] = k
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(ratios[a]) - int(ratios[b]) })
	s := new(spread)
	for n, k := range order {
		s.ratios[n], s.slowest[n+1] = ratios[k], s.slowest[n]|1<<k
	}
	return s
}

// flown returns the cells that future k covers in so many base ticks.
func (f *futures) flown(b band, k int, ticks float64) float64 {
	s := &f.saucer
	cruise := between(b.leastCruise, max(b.leastCruise, b.mostCruise), drawOf(k, 1))
	speed, length, flown := b.speed, f.restOfLeg(drawOf(k, 0)), 0.0
	for draw := 2; ticks > length; draw += 2 {
		flown += float64(speed * length)
		ticks -= length
		speed = float64(cruise * (1 + float64(s.Variation*(float64(2*drawOf(k, draw))-1))))
		length = float64(s.MinLegTicks) + math.Floor(drawOf(k, draw+1)*float64(s.MaxLegTicks-s.MinLegTicks+1))
	}
	return flown + float64(speed*ticks)
}

// restOfLeg returns a quantile of the whole base ticks that are left of a leg which is met at random.
// Each length of leg has one moment with each number of ticks left, from 1 up to itself.
func (f *futures) restOfLeg(share float64) float64 {
	shortest, longest := f.saucer.MinLegTicks, f.saucer.MaxLegTicks
	lengths := longest - shortest + 1
	moments := int(share * float64(lengths) * float64(shortest+longest) / 2)
	left := 1
	for ; moments >= min(lengths, longest-left+1); left++ {
		moments -= min(lengths, longest-left+1)
	}
	return float64(left)
}

// drawOf returns future k's i-th draw, between 0 and 1. The first draws lie on a lattice, which
// spreads 64 futures more evenly than chance would, and the later ones at least cover the range evenly.
func drawOf(k, i int) float64 {
	steps := [...]int{1, 11, 19, 29, 27, 7}
	step, start := 0, 0
	if i < len(steps) {
		step, start = steps[i], 5*i
	} else {
		a, b := chance.Stream(0).Pair(uint64(i))
		step, start = int(a>>8)%futureCount|1, int(b>>8)%futureCount
	}
	return (float64((k*step+start)%futureCount) + 0.5) / futureCount
}
