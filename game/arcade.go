package game

import (
	"math"
	"time"

	"saucerhunt/weapons"
)

// ArcadeConfig is the [arcade] table: rules that make the game fun to play.
// DefaultConfig leaves them all off.
type ArcadeConfig struct {
	Waves             int     `toml:"waves" range:"1,100" doc:"How many waves there are. The last one goes on to the end."`
	SaucersPerWave    int     `toml:"saucers_per_wave" range:"1,100000" doc:"Saucers in each wave but the last."`
	WaveSpeedup       float64 `toml:"wave_speedup" range:"0,10" doc:"What each new wave adds to the saucers' speed, as a share of the first wave's."`
	MaxMultiplier     int     `toml:"max_multiplier" range:"1,20" doc:"The most that a streak of hits multiplies points by. A miss or a beaten shot ends the streak."`
	HitsPerMultiplier int     `toml:"hits_per_multiplier" range:"1,1000" doc:"Hits in a row that raise the multiplier by one."`
	CentreBonus       float64 `toml:"centre_bonus" range:"0,4" doc:"What a hit on the centre adds to its points, as a share."`
	CentreCells       float64 `toml:"centre_cells" range:"0,10000" doc:"How near to the saucer's centre that hit must be."`
	TellTicks         int     `toml:"tell_ticks" range:"0,100000" doc:"How long a saucer signals before it changes speed, in ticks of 33 ms."`
	QuickExit         bool    `toml:"quick_exit" doc:"Whether a saucer leaves at once when it can no longer be hit."`
}

// Streaks reports whether a hit's points depend on the shots before it.
func (c ArcadeConfig) Streaks() bool { return c.MaxMultiplier > 1 }

// arcadeRules is an ArcadeConfig in integer units.
type arcadeRules struct {
	maxMultiplier, hitsPerMultiplier int
	centreBonusPPM                   int64
	centre                           weapons.Distance
	tell                             time.Duration
	quickExit                        bool
}

func (c ArcadeConfig) rules() arcadeRules {
	return arcadeRules{
		maxMultiplier: c.MaxMultiplier, hitsPerMultiplier: c.HitsPerMultiplier,
		centreBonusPPM: millionths(c.CentreBonus), centre: weapons.Cells(c.CentreCells),
		tell: time.Duration(c.TellTicks) * weapons.BaseTick, quickExit: c.QuickExit,
	}
}

// hitsDiffer reports whether a hit can be worth other than its damage.
func (a *arcadeRules) hitsDiffer() bool { return a.maxMultiplier > 1 || a.centreBonusPPM > 0 }

func millionths(share float64) int64 { return int64(math.Round(share * 1e6)) }

// waves makes later saucers faster.
type waves struct {
	count, saucersEach int
	speedupPPM         int64
}

func (w *waves) of(saucer int) int {
	if w.count == 1 {
		return 0 // sparing the research presets a division
	}
	return min(saucer/w.saucersEach, w.count-1)
}

// spedUp returns a first-wave speed as it is for the saucer with that number.
func (w *waves) spedUp(speed int64, saucer int) int64 {
	return speed + speed*w.speedupPPM*int64(w.of(saucer))/1e6
}

// Wave returns the wave, from 0, of the saucer with that number.
func (r *Rules) Wave(saucer int) int { return r.flying.waves.of(saucer) }

// FirstWaveSpeed returns what a speed of the saucer with that number would be in the first wave.
func (r *Rules) FirstWaveSpeed(speed weapons.Speed, saucer int) weapons.Speed {
	if wave := r.Wave(saucer); wave > 0 {
		return speed * 1e6 / weapons.Speed(1e6+r.flying.waves.speedupPPM*int64(wave))
	}
	return speed
}

// Multiplier returns what a hit is multiplied by after so many hits in a row.
func (r *Rules) Multiplier(streak int) int {
	return min(1+streak/r.arcade.hitsPerMultiplier, r.arcade.maxMultiplier)
}

// worth returns the points of a hit after a streak, at that offset from the saucer's centre.
func (r *Rules) worth(id weapons.ID, streak int, offset weapons.Distance) (points weapons.Points, centre bool) {
	points = r.weapons[id].Damage
	if r.arcade.maxMultiplier > 1 {
		points *= weapons.Points(r.Multiplier(streak))
	}
	if r.arcade.centreBonusPPM > 0 && offset.Within(r.arcade.centre) {
		return points + points*weapons.Points(r.arcade.centreBonusPPM)/1e6, true
	}
	return points, false
}

// score awards a hit at that offset from the saucer's centre.
func (w *World) score(shot *Shot, offset weapons.Distance) {
	record := &w.record
	shot.Points, shot.Centre = w.rules.worth(shot.Weapon, record.Streak, offset)
	record.Points += shot.Points
	record.Streak++
	record.BestStreak = max(record.BestStreak, record.Streak)
}
