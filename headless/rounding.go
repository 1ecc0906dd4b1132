package headless

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/weapons"
)

// A rounding is how the world turns one key's value into whole ticks.
type rounding struct {
	of    string
	ticks func(Config, *game.Rules) game.Tick
}

func roundingOf(key string, config Config) (rounding, bool) {
	nearest := func(r *game.Rules, ms float64) game.Tick {
		return r.NearestTick(time.Duration(ms * float64(time.Millisecond)))
	}
	switch key {
	case "network.latency_ms", "pipeline.fps":
		return rounding{"delay", func(_ Config, r *game.Rules) game.Tick { return r.NearestTick(r.Lag()) }}, true
	case "network.gap_ms":
		return rounding{"gap", func(c Config, r *game.Rules) game.Tick { return nearest(r, c.Network.GapMS) }}, true
	case "game.duration_s":
		return rounding{"game", func(_ Config, r *game.Rules) game.Tick { return r.Ticks() }}, true
	case "saucer.respawn_ticks":
		return rounding{"wait", func(c Config, r *game.Rules) game.Tick {
			return max(1, r.NearestTick(time.Duration(c.Saucer.RespawnTicks)*weapons.BaseTick))
		}}, true
	}
	for i, weapon := range config.Weapons {
		if key == "weapon."+weapon.Name+".speed" {
			return rounding{"flight", func(_ Config, r *game.Rules) game.Tick { return r.FlightTicks(weapons.ID(i)) }}, true
		}
	}
	return rounding{}, false
}

// Warnings names, for each axis, the values that round to the same tick with all else equal.
func (s *Sweep) Warnings() []string {
	var warnings []string
	for axis := range s.axes {
		rounding, rounds := roundingOf(s.axes[axis].Key, s.configs[0])
		if !rounds {
			continue
		}
		if clashes := s.clashes(axis, rounding); clashes != nil {
			const mostShown = 3
			if more := len(clashes) - mostShown; more > 0 {
				clashes = append(clashes[:mostShown], fmt.Sprintf("so do %d more sets", more))
			}
			warnings = append(warnings, fmt.Sprintf(
				"Some values of %s round to the same tick, and so play alike or nearly: %s. A smaller game.tick_ms tells them apart.",
				s.axes[axis].Key, strings.Join(clashes, "; ")))
		}
	}
	return warnings
}

func (s *Sweep) clashes(axis int, rounding rounding) []string {
	var clashes []string
	said := map[string]bool{}
	for start := range s.configs {
		if s.axes.Place(start, axis) > 0 {
			continue
		}
		var order []game.Tick
		alike := map[game.Tick][]string{}
		for i, value := range s.axes[axis].Values {
			condition := start + i*s.axes.Stride(axis)
			ticks := rounding.ticks(s.configs[condition], s.trial.conditions[condition].rules)
			if alike[ticks] == nil {
				order = append(order, ticks)
			}
			alike[ticks] = append(alike[ticks], string(value))
		}
		for _, ticks := range order {
			if len(alike[ticks]) < 2 {
				continue
			}
			values := prose.FirstFew(alike[ticks])
			if !said[values] {
				tickMS := strconv.FormatFloat(s.configs[start].Game.TickMS, 'f', -1, 64)
				said[values], clashes = true, append(clashes, fmt.Sprintf("%s give a %s of %d × %s ms", values, rounding.of, ticks, tickMS))
			}
		}
	}
	return clashes
}
