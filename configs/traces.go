package configs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/schema"
	"saucerhunt/results"
	"saucerhunt/uplink/trace"
)

const (
	traceKey   = "network.trace"
	traceLimit = 100
)

// Recordings are the traces that a grid names, by those names.
type Recordings map[string]*game.Recording

// networkOf returns a config's [network] table, or one that belongs to nothing if it has none.
func networkOf[C Config](config *C) *game.NetworkConfig {
	if field := reflect.ValueOf(config).Elem().FieldByName("Network"); field.IsValid() {
		if network, ok := reflect.TypeAssert[*game.NetworkConfig](field.Addr()); ok {
			return network
		}
	}
	return new(game.NetworkConfig)
}

// renameTraces changes the name of each trace of the grid, but not in grids that it was copied from.
func (g *Grid[C]) renameTraces(rename func(string) string) {
	if network := networkOf(&g.Base); network.Trace != "" {
		network.Trace = rename(network.Trace)
	}
	if i := g.axisFor(traceKey); i >= 0 {
		g.Axes = slices.Clone(g.Axes)
		g.Axes[i].Values = slices.Clone(g.Axes[i].Values)
		for j, name := range g.Axes[i].Values {
			if name != "" {
				g.Axes[i].Values[j] = results.Value(rename(string(name)))
			}
		}
	}
}

func relativeTo(dir string) func(string) string {
	return func(name string) string {
		if filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(dir, name)
	}
}

// absolute makes a name good in a config that is saved anywhere.
func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}

func (g *Grid[C]) readTraces() error {
	var names []string
	g.renameTraces(func(name string) string {
		names = append(names, name)
		return name
	})
	if len(names) > traceLimit {
		return schema.Errorf(traceKey, "there are %d and the limit is %d; vary fewer", len(names), traceLimit)
	}
	for _, name := range names {
		if g.Recordings[name] != nil {
			continue
		}
		recording, err := readTrace(name)
		if err != nil {
			return schema.Errorf(traceKey, "%s: %v", printable(name), err)
		}
		if g.Recordings == nil {
			g.Recordings = Recordings{}
		}
		g.Recordings[name] = recording
	}
	return nil
}

func readTrace(path string) (*game.Recording, error) {
	recorded, err := trace.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no such file; a path is relative to the config file that holds it, or else to this folder")
	} else if err != nil {
		return nil, err
	}
	return game.NewRecording(recorded)
}

func (g *Grid[C]) attachTrace(config *C) {
	network := networkOf(config)
	network.Recording = g.Recordings[network.Trace]
}
