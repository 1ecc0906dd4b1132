package gym

import (
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/weapons"
)

// A feature is one number of an observation.
type feature struct {
	Name string  `json:"name"`
	Low  float32 `json:"low"`
	High float32 `json:"high"`
}

// These bound what the rules do not.
const (
	topSpeed       = 1000
	longestArrival = 10
	mostCounted    = 2e6
)

// A sight writes the features that start every observation. Its units keep most of them near 1.
type sight struct {
	rules *game.Rules
	// The factors turn a weapons.Distance into field widths, a weapons.Speed into cells a tick, and ticks into games.
	perDistance, perSpeed, perTick float32
	streaks                        bool
	// longest is a time in seconds that no wait exceeds.
	longest float32
}

func sightOf(config hunt.Config, rules *game.Rules) sight {
	return sight{
		rules: rules, streaks: config.Arcade.Streaks(), longest: seconds(rules.Time(rules.Ticks() + 1)),
		perDistance: 1 / float32(weapons.Cells(config.Field.WidthCells)),
		perSpeed:    float32(rules.Time(1)) / float32(weapons.BaseTick) / float32(weapons.Cell),
		perTick:     1 / float32(rules.Ticks()),
	}
}

func seconds(t time.Duration) float32 { return float32(t) * 1e-9 }

const sightFeatures = 8

func (s *sight) features() []feature {
	return []feature{
		{"saucer", 0, 1}, {"distance", -1, 1}, {"speed", 0, topSpeed}, {"arrival_s", -longestArrival, longestArrival}, {"tell", -1, 1},
		{"time_left", 0, 1}, {"streak", 0, mostCounted}, {"queue_length", 0, mostCounted},
	}
}

// write clears the whole observation, and fills in the first features.
func (s *sight) write(into []float32, view *game.View, streak, queueLength int) {
	clear(into)
	if view.InSight {
		saucer := &view.Sighting
		into[0] = 1
		into[1] = clamp(float32(saucer.ShortOfShip)*s.perDistance, 1)
		into[2] = clamp(float32(saucer.Speed)*s.perSpeed, topSpeed)
		into[3] = clamp(float32(saucer.ShortOfShip)/float32(saucer.Speed)*seconds(weapons.BaseTick), longestArrival)
		into[4] = float32(saucer.Tell)
	}
	into[5] = clamp(float32(s.rules.Ticks()-view.Now)*s.perTick, 1)
	if s.streaks {
		into[6] = float32(streak)
	}
	into[7] = float32(queueLength)
}

// clamp keeps x within ±limit. It is quicker than min and max, which must allow for NaN.
func clamp(x, limit float32) float32 {
	switch {
	case x > limit:
		return limit
	case x < -limit:
		return -limit
	}
	return x
}
