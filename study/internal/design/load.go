package design

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/netplay"
)

// A Design is a plan, with the game of each of its conditions.
type Design struct {
	Plan
	Games []netplay.Game
}

// Load reads a preset's name or a file's path. An override, KEY=VALUE, is of the design's own key or
// else of the game's, which it sets for every trial. An error is one line that names the source, the key and the fix.
func Load(ctx context.Context, source string, overrides []string) (Design, error) {
	text, dir, err := Read(source)
	if err != nil {
		return Design{}, err
	}
	if configs.HasTable(text, "sweep") || !configs.HasTable(text, "study") && configs.HasTable(text, "network") {
		return Design{}, fmt.Errorf("%s: looks like a game's config; a design names one in study.config, and 'saucerhunt study show' prints a design to start from", source)
	}
	own := slices.DeleteFunc(slices.Clone(overrides), func(o string) bool { return !isOwn(o) })
	f, err := configs.Parse(defaultFile(), source, text, own...)
	if err != nil {
		return Design{}, err
	}
	f.findFilesIn(dir)
	d, err := resolve(ctx, f, slices.DeleteFunc(slices.Clone(overrides), isOwn))
	if err != nil {
		return Design{}, fmt.Errorf("%s: %w", source, err)
	}
	return d, nil
}

func isOwn(override string) bool {
	table, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(override)), ".")
	return slices.Contains([]string{"study", "analysis", "question"}, table)
}

const traceKey = "network.trace"

// findFilesIn makes the paths of the config and the traces relative to the design's folder.
func (f *file) findFilesIn(dir string) {
	within := func(path string) string {
		if path == "" || filepath.IsAbs(path) || dir == "." {
			return path
		}
		return filepath.Join(dir, path)
	}
	if _, isPreset := configs.FindPreset(f.Study.Config); !isPreset {
		f.Study.Config = within(f.Study.Config)
	}
	pairs := slices.Concat(f.Set.Pairs, f.Vary.Pairs, f.Control.Pairs, f.Practice.Pairs)
	for _, condition := range f.Conditions {
		pairs = append(pairs, condition.Set.Pairs...)
	}
	for _, pair := range pairs {
		for i := 0; strings.EqualFold(pair.Key, traceKey) && i < len(pair.Items); i++ {
			pair.Items[i] = within(pair.Items[i])
		}
	}
}

// Warnings returns the cautions about its games.
func (d Design) Warnings() []string {
	var warnings []string
	for _, g := range d.Games {
		warnings = append(warnings, g.Network.Warnings()...)
		if g.Capped() {
			warnings = append(warnings, "netplay.max_rewind_ms keeps time warp from reaching as far back as the latency.")
		}
	}
	counted := d.With(Control, Varied)
	for i, c := range counted {
		ours := d.Conditions[c]
		if twin := slices.IndexFunc(counted[:i], func(other int) bool { return ours.playsLike(d.Conditions[other]) }); twin >= 0 {
			warnings = append(warnings, fmt.Sprintf("the conditions %q and %q are the same game for a person.", d.Conditions[counted[twin]].Name, ours.Name))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(warnings)))
}

func (c Condition) playsLike(other Condition) bool {
	return c.Rest == other.Rest && c.Compensation == other.Compensation && c.LatencyMS == other.LatencyMS
}
