package design

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/netplay"
)

// A Design is a plan, with the game of each of its conditions.
type Design struct {
	Plan
	Games []netplay.Game
}

// Load reads a preset's name or a file's path. An override, KEY=VALUE, is of the design's own key or
// else of the game's, which it sets for every trial. An error is one line that names the source, the key and the fix.
func Load(ctx context.Context, source string, overrides []string) (Design, error) {
	d, err := loadOnce(ctx, source, overrides)
	if former := formerKeys(source); err == nil && former != nil {
		var earlier Design
		earlier, err = loadOnce(ctx, source, append(former, overrides...))
		d.formerFacts = earlier.Facts
	}
	return d, err
}

func loadOnce(ctx context.Context, source string, overrides []string) (Design, error) {
	text, dir, err := Read(source)
	if err != nil {
		return Design{}, err
	}
	if configs.HasTable(text, "sweep") || !configs.HasTable(text, "study") && configs.HasTable(text, "network") {
		return Design{}, fmt.Errorf("%s: looks like a game's config; a design names one in study.config, and 'saucerhunt study show' prints a design to start from", source)
	}
	own := lists.Where(overrides, isDesignKey)
	f, err := configs.Parse(defaultFile(), source, text, own...)
	if err != nil {
		return Design{}, err
	}
	f.findFilesIn(dir, own)
	d, err := resolve(ctx, f, slices.DeleteFunc(slices.Clone(overrides), isDesignKey))
	if err != nil {
		return Design{}, fmt.Errorf("%s: %w", source, err)
	}
	return d, nil
}

func isDesignKey(override string) bool {
	table, _, _ := strings.Cut(schema.KeyOf(override), ".")
	return slices.Contains([]string{"study", "analysis", "question"}, table)
}

const traceKey = "network.trace"

// findFilesIn makes the paths of the config and the traces relative to the design's folder. An override's path is the user's own.
func (f *file) findFilesIn(dir string, overrides []string) {
	within := func(path string) string {
		if path == "" || filepath.IsAbs(path) || dir == "." {
			return path
		}
		return filepath.Join(dir, path)
	}
	if _, isPreset := configs.FindPreset(f.Study.Config); !isPreset && !schema.Sets(overrides, "study.config") {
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
