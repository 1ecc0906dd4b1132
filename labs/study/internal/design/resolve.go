package design

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/schema"
	"saucerhunt/labs/netplay"
)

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
	for _, step := range []func() error{r.checkBase, r.addVaried, r.checkVaried, r.addControlAndPractice} {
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
		condition.describe(g, s.changes)
		d.Games = append(d.Games, g)
	}
	d.Facts = r.facts()
	return d, nil
}

func (c *Condition) describe(g netplay.Game, changes []string) {
	c.Compensation = g.Netplay.Compensation
	c.Rest = strings.Join(slices.DeleteFunc(slices.Clone(changes), func(change string) bool {
		key := schema.KeyOf(change)
		// Of the player's keys, only the order of a volley holds for a person.
		return key == LatencyKey || key == game.CompensationKey || strings.HasPrefix(key, "player.") && key != "player.same_tick_order"
	}), " ")
	c.Revision = g.Revision()
	network := g.Network.Effective()
	c.LengthMS = float64(g.Length().Milliseconds())
	c.LatencyMS = network.LatencyMS
	c.JitterMS = network.JitterMS
	c.Traced = network.TracedLatency()
}

// checkBase tries each source of keys in turn, so that an error names the one at fault.
func (r *resolver) checkBase() error {
	if _, _, err := r.expand(nil, nil); err != nil {
		return fmt.Errorf("study.config %s: %w", r.Study.Config, err)
	}
	if _, _, err := r.try("[set]", texts(r.Set.Pairs), nil, r.Set.Pairs); err != nil {
		return err
	}
	if _, _, err := r.expand(r.overrides(schema.Foreign{}), nil); err != nil {
		return fmt.Errorf("--set %w", err)
	}
	return nil
}

func (r *resolver) expand(overrides []string, varied []schema.Pair) ([]Factor, []setting, error) {
	return r.plan.GameKind().expand(r.source, overrides, varied)
}

func texts(pairs []schema.Pair) []string { return lists.Each(pairs, schema.Pair.String) }

// try expands the game's config, and checks that each key of own has an effect. An error starts with the table's name.
func (r *resolver) try(table string, overrides []string, varied, own []schema.Pair) ([]Factor, []setting, error) {
	factors, settings, err := r.expand(overrides, varied)
	if err == nil {
		err = checkEffective(own, settings)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s %w", table, err)
	}
	return factors, settings, nil
}

// overrides returns all the KEY=VALUE overrides for the trials of one table.
func (r *resolver) overrides(table schema.Foreign) []string {
	return slices.Concat(texts(r.Set.Pairs), texts(table.Pairs), r.pinned, blinding())
}

// blinding returns the overrides that keep a participant from choosing the condition, and from seeing it.
func blinding() []string { return []string{"netplay.players_choose=false", "netplay.overlay=false"} }

func (r *resolver) addVaried() error {
	varied := lists.Where(r.Vary.Pairs, func(pair schema.Pair) bool { return !schema.Sets(r.pinned, pair.Key) })
	named, names := r.Conditions, Factor{Key: NamedKey}
	if named == nil {
		named = []namedCondition{{}}
	}
	for _, n := range named {
		factors, settings, err := r.cross(n, varied)
		if err != nil {
			return err
		}
		if count := len(named) * len(settings); count > maxConditions {
			return tooManyConditions(count)
		}
		r.plan.Factors = factors
		if r.Conditions != nil {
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
	return nil
}

func (r *resolver) cross(n namedCondition, varied []schema.Pair) ([]Factor, []setting, error) {
	if _, _, err := r.try("condition."+n.Name+".set:", r.overrides(n.Set), nil, n.Set.Pairs); err != nil {
		return nil, nil, err
	}
	return r.try("[vary]", r.overrides(n.Set), varied, varied)
}

// checkVaried refuses a key that is varied but can act in no condition.
func (r *resolver) checkVaried() error {
	for _, factor := range r.plan.Factors {
		acts := func(s setting) bool { return s.needs(factor.Key) == "" }
		if !slices.ContainsFunc(r.settings, acts) {
			return fmt.Errorf("[vary] %s: can have no effect; it needs %s", factor.Key, r.settings[0].needs(factor.Key))
		}
	}
	return nil
}

// checkEffective refuses keys that have no effect, since a condition would then be labelled wrongly.
func checkEffective(pairs []schema.Pair, settings []setting) error {
	for _, pair := range pairs {
		key := strings.ToLower(pair.Key)
		if slices.Contains(blinding(), key+"=false") && slices.ContainsFunc(pair.Items, func(item string) bool { return item != "false" }) {
			return schema.Errorf(key, "is always false in a study; remove it")
		}
		if slices.ContainsFunc(settings, func(s setting) bool { return s.network.Replaces(key) }) {
			return schema.Errorf(key, `does nothing, because network.link or network.trace replaces it; remove one, or set network.link = "custom" beside it`)
		}
	}
	return nil
}

// addControlAndPractice puts the control, and then the practice, before the other conditions.
func (r *resolver) addControlAndPractice() error {
	for _, role := range []Role{Control, Practice} {
		table := map[Role]schema.Foreign{Control: r.Control, Practice: r.Practice}[role]
		if !table.Given {
			continue
		}
		_, settings, err := r.try(fmt.Sprintf("[%s]", role), r.overrides(table), nil, table.Pairs)
		if err != nil {
			return err
		}
		condition := Condition{Name: string(role), Role: role, Levels: r.levelsOf(settings[0], "")}
		r.plan.Conditions = slices.Insert(r.plan.Conditions, 0, condition)
		r.settings = slices.Insert(r.settings, 0, settings[0])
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

// facts returns the plan's Facts. They leave out the config's path and the most participants, which a researcher may change at any time.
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
