package campaign

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"saucerhunt/game/invasion"
	"saucerhunt/internal/chance"
)

// Wave returns the config of one wave, from 1, of a run that has no end. Each is one of the config's stages, by the seed.
// The first waves draw on the first stages, and later ones bring more and faster saucers. A head start skips so many of the easy ones.
func (c Config) Wave(seed uint64, wave, headStart int) Config {
	const easyWaves, mostSlots = 4, 3
	level := wave + headStart
	last := min(len(c.Stages), 2+2*level) - 1
	draw, _ := chance.Stream(seed).Sub(1).Pair(uint64(wave))
	stage := c.Stages[draw.In(chance.Range(int64(min(last, 1)), int64(last)))]

	harder := max(0, level-easyWaves)
	stage.Name, stage.Slots = fmt.Sprint("Wave ", wave), min(mostSlots, 1+level/3)
	stage.Pace = min(4, math.Round(cmp.Or(stage.Pace, 1)*float64(100+4*harder))/100)
	stage.TwoStars, stage.ThreeStars = 0, 0
	denser := stage
	denser.Scouts, denser.Bombers = stage.Scouts+2*harder, stage.Bombers+2*harder
	if c.Stages, c.Invasion.Stage = []invasion.Stage{denser}, 1; c.Check() != nil { // a stage may be as full as it can be
		c.Stages[0] = stage
	}
	return c
}

// DailySeed returns the seed of a day's run, such as 20261230. The day is UTC's, so that everyone has the same.
func DailySeed(now time.Time) uint64 {
	year, month, day := now.UTC().Date()
	return uint64(10000*year + 100*int(month) + day)
}
