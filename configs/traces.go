package configs

import (
	"errors"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
)

const (
	traceKey   = "network.trace"
	traceLimit = 100
)

// Recordings are the traces that a grid names, by those names.
type Recordings map[string]*link.Recording

// networkOf returns a config's [network] table, or one that belongs to nothing if it has none.
func networkOf[C Config](config *C) *game.NetworkConfig {
	if field := reflect.ValueOf(config).Elem().FieldByName("Network"); field.IsValid() {
		if network, ok := reflect.TypeAssert[*game.NetworkConfig](field.Addr()); ok {
			return network
		}
	}
	return new(game.NetworkConfig)
}

// Network returns the [network] table of the base, which is empty if it has none.
func (g Grid[C]) Network() game.NetworkConfig { return *networkOf(&g.Base) }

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
				g.Axes[i].Values[j] = vary.Value(rename(string(name)))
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

// absolute returns a trace's absolute path, which stays valid wherever the config is saved.
func absolute(name string) string {
	if path, err := filepath.Abs(name); err == nil {
		return path
	}
	return name
}

// traceNames returns the varied traces' names in order, and then the base's.
func (g Grid[C]) traceNames() []string {
	var names []string
	if i := g.axisFor(traceKey); i >= 0 {
		names = g.Axes[i].Texts()
	}
	return slices.DeleteFunc(append(names, networkOf(&g.Base).Trace), func(name string) bool { return name == "" })
}

// readTraces reads each trace that the grid names by a path. A folder's copy then
// takes the name of its original, unless that is in use, so that its results read the same.
func (g *Grid[C]) readTraces() error {
	paths := g.traceNames()
	if len(paths) == 0 {
		return nil
	}
	if len(paths) > traceLimit {
		return schema.Errorf(traceKey, "there are %d and the limit is %d; vary fewer", len(paths), traceLimit)
	}
	for _, key := range []string{"network.trace_column", "network.trace_unit", "network.trace_where"} {
		if g.axisFor(key) >= 0 {
			return schema.Errorf(key, "cannot be varied, since a sweep reads each file once; give each value a command of its own")
		}
	}
	g.Recordings, g.copyPaths = Recordings{}, map[string]string{}
	names := map[string]string{} // by path
	for _, path := range paths {
		if names[path] != "" {
			continue
		}
		recording, name, err := readTrace(path, *networkOf(&g.Base))
		if err != nil && strings.ContainsAny(path, "\b\t\n\f\r\x1b") { // as "C:\temp\new.txt" has
			err = errors.New(singleQuotes)
		} else if errors.Is(err, fs.ErrNotExist) {
			err = errors.New("no such file; a path is relative to the config file that holds it, or else to this folder")
		}
		if err != nil {
			return schema.Errorf(traceKey, "%s: %v", printable(path), err)
		}
		if slices.Contains(paths, name) || g.Recordings[name] != nil {
			name = path
		} else {
			g.copyPaths[name] = path
		}
		names[path], g.Recordings[name] = name, recording
	}
	g.renameTraces(func(path string) string { return names[path] })
	return nil
}

// readTrace also returns the trace's name: its path, or for a folder's copy that of the original.
func readTrace(path string, network game.NetworkConfig) (_ *link.Recording, name string, _ error) {
	if IsTraceCopy(path) {
		if network.Config != network.WithoutReading() {
			return nil, "", errors.New("is a folder's copy of a trace that has been read, so network.trace_column, trace_unit and trace_where do not apply")
		}
		return ReadTraceCopy(path)
	}
	options := trace.Options{Column: network.TraceColumn, Unit: trace.Unit(network.TraceUnit), Where: []string{network.TraceWhere}, Prefix: "network.trace_"}
	recorded, err := options.Read(path)
	if err != nil {
		return nil, "", err
	}
	recording, err := recorded.Recording()
	return recording, path, err
}

func (g *Grid[C]) attachTrace(config *C) {
	network := networkOf(config)
	network.Recording = g.Recordings[network.Trace]
}
