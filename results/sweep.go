package results

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/lists"
)

// A Sweep is the result of the same games under each condition of a grid.
type Sweep struct {
	Games int
	// Partial means that the sweep was interrupted and holds only the first Games.
	Partial bool
	// Shard is I/N if the games are only one part of the sweep's.
	Shard string
	Seed  uint64
	Axes  Axes
	// Conditions runs through the grid with the last axis changing fastest.
	Conditions []Condition
	// Warnings names conditions that play alike though their values differ.
	Warnings []string
}

// A Condition is one cell of a Sweep.
type Condition struct {
	Points  Estimate      `json:"points"`
	Weapons []SweptWeapon `json:"weapons"`
	Flows   []Flow        `json:"flows,omitempty"`
	// Gain is paired against the first policy, and nil unless the policy is varied.
	Gain *Gain `json:"gain,omitempty"`
}

// A SweptWeapon is one weapon's part of a Condition.
type SweptWeapon struct {
	Name string `json:"name"`
	Counts
	Accuracy Estimate `json:"accuracy"`
	Points   Estimate `json:"points"`
	// ExpectedImpact is the damage times the accuracy.
	ExpectedImpact Estimate `json:"expected_impact"`
	MeanWaitMS     Number   `json:"wait_mean_ms"`
}

// An Axis is a config key and the values that a sweep gives it.
type Axis struct {
	Key    string  `json:"key"`
	Values []Value `json:"values"`
}

// Texts returns the values as strings.
func (a Axis) Texts() []string {
	return lists.Each(a.Values, func(v Value) string { return string(v) })
}

// Axes span a grid, whose conditions are numbered with the last axis changing fastest.
type Axes []Axis

// Size returns the number of conditions.
func (a Axes) Size() int {
	size := 1
	for _, axis := range a {
		size *= len(axis.Values)
	}
	return size
}

// OfPolicy returns the index of the axis that varies the queue policy, or −1.
func (a Axes) OfPolicy() int {
	return slices.IndexFunc(a, func(axis Axis) bool { return axis.Key == "network.policy" })
}

// Stride returns how far apart two conditions are that differ by one step along an axis.
func (a Axes) Stride(axis int) int { return a[axis+1:].Size() }

// Place returns the index of a condition's value along an axis.
func (a Axes) Place(condition, axis int) int { return condition / a.Stride(axis) % len(a[axis].Values) }

// Value returns a condition's value along an axis.
func (a Axes) Value(condition, axis int) Value { return a[axis].Values[a.Place(condition, axis)] }

// CompensationKey is the config key of the ways to hide latency.
const CompensationKey = "netplay.compensation"

// OfCompensation returns the index of the axis that varies the compensation, or −1.
func (a Axes) OfCompensation() int {
	return slices.IndexFunc(a, func(axis Axis) bool { return axis.Key == CompensationKey })
}

// Baseline returns the condition that is like another but for having the first value along an axis.
func (a Axes) Baseline(condition, axis int) int {
	return condition - a.Place(condition, axis)*a.Stride(axis)
}

// Describe returns a condition as KEY=VALUE for each axis.
func (a Axes) Describe(condition int) string {
	settings := make([]string, len(a))
	for i, axis := range a {
		settings[i] = axis.Key + "=" + string(a.Value(condition, i))
	}
	return strings.Join(settings, " ")
}

// A Value is a config value as users type it: a number, true or false, or a word.
type Value string

// Number returns the value as a number, if it is one.
func (v Value) Number() (float64, bool) {
	x, err := strconv.ParseFloat(string(v), 64)
	return x, err == nil && Number(x).Defined()
}

// MarshalJSON writes a number, a boolean or a string, whichever the value is. TOML reads it alike.
func (v Value) MarshalJSON() ([]byte, error) {
	if _, isNumber := v.Number(); isNumber && json.Valid([]byte(v)) || v == "true" || v == "false" {
		return []byte(v), nil
	}
	return json.Marshal(string(v))
}
