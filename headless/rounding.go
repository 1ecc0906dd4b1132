package headless

import (
	"fmt"
	"strings"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/netinfo"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/weapons"
)

// A rounding says what the world makes of one key's value, in whole ticks.
type rounding func(hunt.Config, *game.Rules) string

func roundingOf(key string, config hunt.Config) (rounding, bool) {
	in := func(what string, ticks func(hunt.Config, *game.Rules) game.Tick) rounding {
		return func(c hunt.Config, r *game.Rules) string {
			return fmt.Sprintf("a %s of %d × %v ms", what, ticks(c, r), c.Game.TickMS)
		}
	}
	switch {
	case key == "network.latency_ms", strings.HasPrefix(key, "pipeline."):
		return in("delay", func(_ hunt.Config, r *game.Rules) game.Tick { return r.NearestTick(r.Lag()) }), true
	case key == "network.gap_ms":
		return volleyLaunches, len(config.Weapons) > 1
	case key == "game.duration_s":
		return in("game", func(_ hunt.Config, r *game.Rules) game.Tick { return r.Ticks() }), true
	case key == "saucer.respawn_ticks":
		return in("wait", func(c hunt.Config, r *game.Rules) game.Tick {
			return max(1, r.NearestTick(time.Duration(c.Saucer.RespawnTicks)*weapons.BaseTick))
		}), true
	}
	for i, weapon := range config.Weapons {
		if key == "weapon."+weapon.Name+".speed" {
			return in("flight", func(_ hunt.Config, r *game.Rules) game.Tick { return r.FlightTicks(weapons.ID(i)) }), true
		}
	}
	return nil, false
}

// volleyLaunches looks at every command, because gaps are not rounded: they add up first.
func volleyLaunches(c hunt.Config, r *game.Rules) string {
	ticks := make([]string, len(c.Weapons))
	for i := range ticks {
		ticks[i] = fmt.Sprint(r.NearestTick(r.Lag() + time.Duration(float64(i)*c.Network.GapMS*float64(time.Millisecond))))
	}
	return fmt.Sprintf("a volley's commands delays of %s × %v ms", prose.List(ticks, "and"), c.Game.TickMS)
}

// Warnings names, for each axis, the values that round to the same tick with
// all else equal. It adds the warnings about the conditions' networks.
func (s *Sweep) Warnings() []string {
	networks := lists.Each(s.conditions, func(c hunt.Condition) game.NetworkConfig { return c.Config.Network })
	var warnings []string
	for axis := range s.axes {
		rounding, rounds := roundingOf(s.axes[axis].Key, s.conditions[0].Config)
		if !rounds || len(s.conditions[0].Config.Weapons) == 0 || netinfo.Replaced(s.axes[axis].Key, networks) {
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
	return append(warnings, netinfo.SweepWarnings(s.axes, networks)...)
}

func (s *Sweep) clashes(axis int, rounding rounding) []string {
	var clashes []string
	said := map[string]bool{}
	for start := range s.conditions {
		if s.axes.Place(start, axis) > 0 {
			continue
		}
		var order []string
		alike := map[string][]string{}
		for i, value := range s.axes[axis].Values {
			condition := start + i*s.axes.Stride(axis)
			ticks := rounding(s.conditions[condition].Config, s.game.Rules(condition))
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
				said[values], clashes = true, append(clashes, values+" give "+ticks)
			}
		}
	}
	return clashes
}
