package configs

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
)

const (
	sweepKey       = "sweep"
	conditionLimit = 100_000
)

// A Grid is a config, and the keys that a sweep varies in it.
type Grid[C Config] struct {
	Base       C
	Axes       vary.Axes
	Recordings Recordings
	// copyPaths has the path of each trace that was read from a folder's copy, by the name that the copy gave it.
	copyPaths map[string]string
}

func (g *Grid[C]) vary(variations []string) error {
	varied := map[string]bool{}
	for _, variation := range variations {
		if !strings.Contains(variation, "=") {
			return fmt.Errorf("%s: has no values; write KEY=a,b,c or KEY=from:to:step", printable(variation))
		}
		scratch := g.Base
		target, list, err := findSetting(variation, reflect.ValueOf(&scratch).Elem())
		if err != nil {
			return err
		}
		if varied[target.key] {
			return schema.Errorf(target.key, "is varied twice; give all its values in one list")
		}
		varied[target.key] = true
		axis, err := axisOf(target, strings.Split(list, ","))
		if err != nil {
			return err
		}
		if i := g.axisFor(axis.Key); i >= 0 {
			g.Axes[i] = axis
		} else {
			g.Axes = append(g.Axes, axis)
		}
	}
	return checkSize(g.Axes)
}

// rebase makes the first condition the base, if that is valid: the base may be wrong only in keys that are varied.
func (g *Grid[C]) rebase() bool {
	conditions, err := g.Configs()
	if err != nil || conditions[0].Check() != nil {
		return false
	}
	g.Base = conditions[0]
	return true
}

func (g Grid[C]) axisFor(key string) int {
	return slices.IndexFunc(g.Axes, func(axis vary.Axis) bool { return axis.Key == key })
}

func checkSize(axes vary.Axes) error {
	size := 1.0
	for _, axis := range axes {
		size *= float64(len(axis.Values))
	}
	if size > conditionLimit {
		return fmt.Errorf("the grid has %.0f conditions and the limit is %d; vary fewer values", size, conditionLimit)
	}
	return nil
}

// Configs returns the config of each condition, with the last axis changing fastest. They are not checked.
func (g Grid[C]) Configs() ([]C, error) {
	if err := checkSize(g.Axes); err != nil {
		return nil, err
	}
	working := g.Base
	root := reflect.ValueOf(&working).Elem()
	detach(root)
	all := settings("", root)
	targets := make([]setting, len(g.Axes))
	for i, axis := range g.Axes {
		at := indexOfKey(all, axis.Key)
		if at < 0 {
			return nil, unknownKey(axis.Key, root)
		}
		targets[i] = all[at]
	}
	configs := make([]C, g.Axes.Size())
	for i := range configs {
		for axis, target := range targets {
			if err := assign(target.key, parseValue(string(g.Axes.Value(i, axis)), target.field), target.field); err != nil {
				return nil, err
			}
		}
		configs[i] = working
		g.attachTrace(&configs[i])
		detach(reflect.ValueOf(&configs[i]).Elem())
	}
	return configs, nil
}

// Encode writes the base as the function Encode does, and then the axes as a [sweep] table.
// It names traces by their whole paths, so that the text can be saved anywhere.
func (g Grid[C]) Encode(comment string) []byte {
	g.renameTraces(func(name string) string { return absolute(cmp.Or(g.copyPaths[name], name)) })
	return g.encode(comment)
}

func (g Grid[C]) encode(comment string) []byte {
	text := Encode(g.Base, comment)
	if len(g.Axes) > 0 {
		text = fmt.Appendf(text, "\n# What 'saucerhunt sweep' varies: a list of values, or \"from:to:step\".\n[%s]\n", sweepKey)
	}
	for _, axis := range g.Axes {
		text = fmt.Appendf(text, "%s = %s\n", quote(axis.Key), encodeAxis(axis))
	}
	return text
}

// decodeAxes reads a [sweep] table, whose keys are those of root, in the order written.
func decodeAxes(name string, sweep any, written []toml.Key, root reflect.Value) (vary.Axes, error) {
	if _, isTable := sweep.(tomlTable); !isTable {
		return nil, schema.Errorf(sweepKey, "is %s; write it as a [%s] table", describe(sweep), sweepKey)
	}
	all := settings("", root)
	var axes vary.Axes
	for _, path := range written {
		if path[0] != name {
			continue
		}
		value := sweep
		for _, part := range path[1:] {
			table, _ := value.(tomlTable)
			value = table[part]
		}
		if _, isTable := value.(tomlTable); isTable {
			continue
		}
		key := strings.Join(path[1:], ".")
		at := indexOfKey(all, key)
		if at < 0 {
			return nil, fmt.Errorf("[%s] %w", sweepKey, unknownKey(key, root))
		}
		axis, err := decodeAxis(all[at], value)
		if err == nil && slices.ContainsFunc(axes, func(other vary.Axis) bool { return other.Key == axis.Key }) {
			err = schema.Errorf(axis.Key, "is given twice; remove one")
		}
		if err != nil {
			return nil, fmt.Errorf("[%s] %w", sweepKey, err)
		}
		axes = append(axes, axis)
	}
	return axes, checkSize(axes)
}
