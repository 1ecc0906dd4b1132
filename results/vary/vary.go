// Package vary describes a grid of conditions: config keys, and the values that each takes.
package vary

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
)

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

// Only returns the one axis of a comparison.
func Only(key string, values []string) Axes {
	return Axes{{Key: key, Values: lists.Each(values, func(v string) Value { return Value(v) })}}
}

// Size returns the number of conditions.
func (a Axes) Size() int {
	size := 1
	for _, axis := range a {
		size *= len(axis.Values)
	}
	return size
}

// Index returns that of the axis that varies a key, or −1.
func (a Axes) Index(key string) int {
	return slices.IndexFunc(a, func(axis Axis) bool { return axis.Key == key })
}

// Stride returns how far apart two conditions are that differ by one step along an axis.
func (a Axes) Stride(axis int) int { return a[axis+1:].Size() }

// Place returns the index of a condition's value along an axis.
func (a Axes) Place(condition, axis int) int { return condition / a.Stride(axis) % len(a[axis].Values) }

// Value returns a condition's value along an axis.
func (a Axes) Value(condition, axis int) Value { return a[axis].Values[a.Place(condition, axis)] }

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
	return x, err == nil && numeric.IsFinite(x)
}

// MarshalJSON writes a number, a boolean or a string, whichever the value is. TOML reads it alike.
func (v Value) MarshalJSON() ([]byte, error) {
	if _, isNumber := v.Number(); isNumber && json.Valid([]byte(v)) || v == "true" || v == "false" {
		return []byte(v), nil
	}
	return json.Marshal(string(v))
}
