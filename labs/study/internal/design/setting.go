package design

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/netplay"
	"saucerhunt/results/vary"
)

// A setting is one config of either game.
type setting struct {
	// changes are the keys that differ from the defaults, as KEY=VALUE. A trace's value is its digest.
	changes []string
	network game.NetworkConfig
	value   func(key string) vary.Value
	// needs returns what a key needs in order to have an effect, or "" if it has one.
	needs func(key string) string
	game  func(context.Context) (netplay.Game, error)
}

// expandAs implements GameKind.expand for a game whose config is a C. The function start fills in the game's part of a setting.
func expandAs[C configs.GameConfig](defaults C, source configs.Source, overrides []string, varied []schema.Pair, start func(C) setting) ([]Factor, []setting, error) {
	grid, err := configs.GridOf(defaults, source, overrides, texts(varied))
	if err != nil {
		return nil, nil, errors.Unwrap(err) // which names the config and a flag
	}
	// The config's own [sweep] table has no part in a study.
	var axes vary.Axes
	for _, pair := range varied {
		axes = append(axes, grid.Axes[slices.IndexFunc(grid.Axes, func(a vary.Axis) bool { return strings.EqualFold(a.Key, strings.TrimSpace(pair.Key)) })])
	}
	grid.Axes = axes
	if axes.Size() > maxConditions {
		return nil, nil, tooManyConditions(axes.Size())
	}
	factors, err := factorsOf(axes)
	if err != nil {
		return nil, nil, err
	}
	all, err := grid.Configs()
	var settings []setting
	for _, config := range all {
		s := start(config)
		s.value = func(key string) vary.Value { return configs.ValueOf(config, key) }
		s.needs = func(key string) string { return config.Needs(key, game.Venue{Screen: true, Server: true}) }
		for _, change := range configs.Changes(defaults, config) {
			if strings.HasPrefix(change, traceKey+"=") {
				change = traceKey + "=" + s.network.Recording.Digest()
			}
			s.changes = append(s.changes, change)
		}
		settings = append(settings, s)
	}
	return factors, settings, err
}

func factorsOf(axes vary.Axes) ([]Factor, error) {
	var factors []Factor
	for _, axis := range axes {
		factor := Factor{Key: axis.Key}
		for _, value := range axis.Values {
			level := levelOf(axis.Key, value)
			if slices.Contains(factor.Levels, level) {
				return nil, schema.Errorf(axis.Key, "two traces are named %s; rename one", level)
			}
			factor.Levels = append(factor.Levels, level)
		}
		factors = append(factors, factor)
	}
	return factors, nil
}

// levelOf returns a value as a factor's level. It leaves out a trace's folder, which is private to the researcher.
func levelOf(key string, value vary.Value) string {
	if key == traceKey && value != "" {
		return filepath.Base(string(value))
	}
	return string(value)
}
