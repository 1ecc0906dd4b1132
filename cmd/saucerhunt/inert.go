package main

import (
	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/lists"
	"saucerhunt/labs/netplay"
	"saucerhunt/results"
)

const policyKey = "network.policy"

// inertKeys warns of the keys that the user has set, and that can act in no condition of the axes.
func (l loaded) inertKeys(venue game.Venue, axes results.Axes) []string {
	if l.targets != nil {
		grid := *l.targets
		grid.Axes = axes
		return configs.Warnings(grid, venue, netplay.DefaultRangeConfig(), l.source, l.overrides)
	}
	grid := *l.hunt
	grid.Axes = axes
	return configs.Warnings(grid, venue, headless.DefaultConfig(), l.source, l.overrides)
}

// warnings are the network's own, and those of inertKeys.
func (l loaded) warnings(venue game.Venue, axes results.Axes) []string {
	return append(l.network().Warnings(), l.inertKeys(venue, axes)...)
}

// checkAxes refuses a sweep that varies a key that cannot act.
func (l loaded) checkAxes() error {
	if l.targets != nil {
		return configs.CheckAxes(*l.targets, game.Venue{})
	}
	return configs.CheckAxes(*l.hunt, game.Venue{})
}

// axesOf returns the one axis of a comparison, or none if there are no names.
func axesOf[Name ~string](key string, names []Name) results.Axes {
	if names == nil {
		return nil
	}
	return results.Axes{{Key: key, Values: lists.Each(names, func(name Name) results.Value { return results.Value(name) })}}
}
