package design

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/internal/schema"
	"saucerhunt/netplay"
	"saucerhunt/results"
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

// A resolver builds a design from a file.
type resolver struct {
	file
	source configs.Source
	// pinned are the overrides of the game's keys, which come last.
	pinned []string

	plan     Plan
	settings []setting // by condition
}

func resolve(ctx context.Context, f file, pinned []string) (Design, error) {
	source, err := configs.Open(f.Study.Config)
	if err != nil {
		return Design{}, fmt.Errorf("study.config: %w", err)
	}
	r := resolver{file: f, source: source, pinned: pinned}
	r.plan = Plan{Study: f.Study, Analysis: f.Analysis, Questions: f.Questions, Range: source.HasTable(netplay.RangeTable)}
	for i := range f.Questions {
		f.Questions[i].Kind = cmp.Or(f.Questions[i].Kind, Scale)
	}
	for _, step := range []func() error{r.checkBase, r.addVaried, r.addOpeners} {
		if err := step(); err != nil {
			return Design{}, err
		}
	}
	if trials := r.plan.Trials(); trials > maxTrials {
		return Design{}, fmt.Errorf("has %d trials and the limit is %d; lower study.repeats", trials, maxTrials)
	}
	d := Design{Plan: r.plan}
	for i, s := range r.settings {
		condition := &d.Conditions[i]
		g, err := s.game(ctx)
		if err != nil {
			return Design{}, fmt.Errorf("condition %s: %w", condition.Name, err)
		}
		condition.describe(g)
		d.Games = append(d.Games, g)
	}
	d.Facts = r.facts()
	return d, nil
}

func (c *Condition) describe(g netplay.Game) {
	network := g.Network.Effective()
	c.LengthMS, c.LatencyMS, c.JitterMS, c.Traced = float64(g.Length().Milliseconds()), network.LatencyMS, network.JitterMS, network.Trace != ""
}

// checkBase tries each source of keys in turn, so that an error names the one at fault.
func (r *resolver) checkBase() error {
	if _, _, err := expand(r.source, nil, nil); err != nil {
		return fmt.Errorf("study.config %s: %w", r.Study.Config, err)
	}
	if _, _, err := expand(r.source, texts(r.Set.Pairs), nil); err != nil {
		return fmt.Errorf("[set] %w", err)
	}
	if _, _, err := expand(r.source, r.overrides(schema.Foreign{}), nil); err != nil {
		return fmt.Errorf("--set %w", err)
	}
	return nil
}

func texts(pairs []schema.Pair) []string {
	var all []string
	for _, pair := range pairs {
		all = append(all, pair.String())
	}
	return all
}

// overrides returns those of one table's trials. A participant can neither choose the condition nor see it.
func (r *resolver) overrides(table schema.Foreign) []string {
	return slices.Concat(texts(r.Set.Pairs), texts(table.Pairs), r.pinned, []string{"netplay.players_choose=false", "netplay.overlay=false"})
}

func (r *resolver) addVaried() error {
	varied := slices.DeleteFunc(slices.Clone(r.Vary.Pairs), func(pair schema.Pair) bool {
		return slices.ContainsFunc(r.pinned, func(override string) bool {
			key, _, _ := strings.Cut(override, "=")
			return strings.EqualFold(strings.TrimSpace(key), pair.Key)
		})
	})
	named, names := r.Conditions, Factor{Key: NamedKey}
	if named == nil {
		named = []namedCondition{{}}
	}
	for _, n := range named {
		if _, _, err := expand(r.source, r.overrides(n.Set), nil); err != nil {
			return fmt.Errorf("condition.%s.set: %w", n.Name, err)
		}
		factors, settings, err := expand(r.source, r.overrides(n.Set), varied)
		if err != nil {
			return fmt.Errorf("[vary] %w", err)
		}
		if count := len(named) * len(settings); count > maxConditions {
			return tooManyConditions(count)
		}
		if r.plan.Factors = factors; r.Conditions != nil {
			names.Levels = append(names.Levels, n.Name)
			r.plan.Factors = append([]Factor{names}, factors...)
		}
		for _, s := range settings {
			levels := r.levelsOf(s, n.Name)
			r.plan.Conditions = append(r.plan.Conditions, Condition{Name: r.plan.Label(levels, -1), Role: Varied, Levels: levels})
		}
		r.settings = append(r.settings, settings...)
	}
	if r.plan.Factors == nil {
		return errors.New("--set leaves it nothing to vary")
	}
	return r.checkEffective()
}

// checkEffective refuses a factor that would label conditions differently and play them alike.
func (r *resolver) checkEffective() error {
	for _, s := range r.settings {
		for _, factor := range r.plan.Factors {
			if s.network.Replaces(factor.Key) {
				return fmt.Errorf("[vary] %s: does nothing, because network.link or network.trace replaces it; remove one", factor.Key)
			}
		}
	}
	return nil
}

// addOpeners puts the control, and then the practice, before the other conditions.
func (r *resolver) addOpeners() error {
	for _, role := range []Role{Control, Practice} {
		table := map[Role]schema.Foreign{Control: r.Control, Practice: r.Practice}[role]
		if !table.Given {
			continue
		}
		_, settings, err := expand(r.source, r.overrides(table), nil)
		if err != nil {
			return fmt.Errorf("[%s] %w", role, err)
		}
		condition := Condition{Name: string(role), Role: role, Levels: r.levelsOf(settings[0], "")}
		condition.Apart = slices.ContainsFunc(table.Pairs, func(pair schema.Pair) bool {
			return !slices.ContainsFunc(r.Vary.Pairs, pair.SameKey) && !strings.EqualFold(pair.Key, results.CompensationKey)
		})
		r.plan.Conditions, r.settings = slices.Insert(r.plan.Conditions, 0, condition), slices.Insert(r.settings, 0, settings[0])
	}
	return nil
}

func (r *resolver) levelsOf(s setting, name string) []string {
	var levels []string
	for _, factor := range r.plan.Factors {
		if factor.Key == NamedKey {
			levels = append(levels, name)
		} else {
			levels = append(levels, levelOf(factor.Key, s.value(factor.Key)))
		}
	}
	return levels
}

// facts leave out where the config is, and how many may take part, which a researcher can change at any time.
func (r *resolver) facts() []string {
	own, standard := r.file, defaultFile()
	own.Study.Config, own.Study.MaxParticipants = standard.Study.Config, standard.Study.MaxParticipants
	facts := configs.Changes(standard, own)
	var shared []string
	for _, change := range r.settings[0].changes {
		if !slices.ContainsFunc(r.settings, func(s setting) bool { return !slices.Contains(s.changes, change) }) {
			shared = append(shared, change)
		}
	}
	facts = append(append(facts, fmt.Sprint("range=", r.plan.Range)), shared...)
	for i, s := range r.settings {
		own := slices.DeleteFunc(slices.Clone(s.changes), func(change string) bool { return slices.Contains(shared, change) })
		facts = append(facts, fmt.Sprintf("%s %v", r.plan.Conditions[i].Name, own))
	}
	return facts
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
	return slices.Compact(slices.Sorted(slices.Values(warnings)))
}
