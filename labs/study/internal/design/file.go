// Package design reads a study's design, and resolves it into a plan: its conditions, their games and their orders.
package design

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/internal/schema"
)

// file is a design as it is written.
type file struct {
	Study      Study            `toml:"study"`
	Analysis   Analysis         `toml:"analysis"`
	Set        schema.Foreign   `toml:"set"`
	Vary       schema.Foreign   `toml:"vary"`
	Control    schema.Foreign   `toml:"control"`
	Practice   schema.Foreign   `toml:"practice"`
	Conditions []namedCondition `toml:"condition"`
	Questions  []Question       `toml:"question"`
}

// Study is the [study] table.
type Study struct {
	Title           string `toml:"title" json:"title"`
	Config          string `toml:"config" json:"config"`
	Order           Order  `toml:"order" json:"order"`
	Repeats         int    `toml:"repeats" json:"repeats" range:"1,20"`
	MaxParticipants int    `toml:"max_participants" json:"max_participants" range:"1,10000"`
	Consent         string `toml:"consent" json:"consent"`
	Instructions    string `toml:"instructions" json:"instructions"`
	Thanks          string `toml:"thanks" json:"thanks"`

	SkipControlQuestions bool `toml:"skip_control_questions" json:"skip_control_questions"`
}

// Analysis is the [analysis] table: what is settled before there is any data.
type Analysis struct {
	LatencyToleranceMS float64 `toml:"latency_tolerance_ms" json:"latency_tolerance_ms" range:"0,60000"`
	// MaxUnheldMS is the longest round trip allowed in a condition whose latency is 0, where the server adds no delay.
	MaxUnheldMS float64 `toml:"max_unheld_ms" json:"max_unheld_ms" range:"0,60000"`
	MinFPS      float64 `toml:"min_fps" json:"min_fps" range:"0,1000"`
	MaxStallMS  float64 `toml:"max_stall_ms" json:"max_stall_ms" range:"0,3600000"`
	Pairs       Pairs   `toml:"pairs" json:"pairs"`
	Family      Family  `toml:"family" json:"family"`
}

// Pairs says which conditions are compared.
type Pairs string

const (
	// Baselines compares each condition with the control, and with those that differ only in having a key's first value.
	Baselines Pairs = "baselines"
	// AllPairs compares each with every other.
	AllPairs Pairs = "all"
)

// Choices lists the valid names.
func (Pairs) Choices() []string { return []string{string(Baselines), string(AllPairs)} }

// A Family is the tests that Holm's method corrects together.
type Family string

// The families.
const (
	WholeStudy  Family = "study"
	EachMeasure Family = "measure"
)

// Choices lists the valid names.
func (Family) Choices() []string { return []string{string(WholeStudy), string(EachMeasure)} }

type namedCondition struct {
	Name string         `toml:"name"`
	Set  schema.Foreign `toml:"set" optional:"true"`
}

// A Question is a [[question]] table.
type Question struct {
	Name     string `toml:"name" json:"name"`
	When     When   `toml:"when" json:"when"`
	Kind     Kind   `toml:"kind" json:"kind" optional:"true"`
	Text     string `toml:"text" json:"text"`
	Low      string `toml:"low" json:"low" optional:"true"`
	High     string `toml:"high" json:"high" optional:"true"`
	Optional bool   `toml:"optional" json:"optional" optional:"true"`
}

// When says on which page a question is.
type When string

// The pages of questions.
const (
	AtStart    When = "start"
	AfterTrial When = "trial"
	AtEnd      When = "end"
)

// Choices lists the valid names.
func (When) Choices() []string { return []string{string(AtStart), string(AfterTrial), string(AtEnd)} }

// A Kind says how a question is answered.
type Kind string

// The kinds.
const (
	// Scale is from 1 to ScalePoints.
	Scale    Kind = "scale"
	FreeText Kind = "text"
)

// Choices lists the valid names.
func (Kind) Choices() []string { return []string{string(Scale), string(FreeText)} }

// ScalePoints is the top of a Scale.
const ScalePoints = 5

// The limits.
const (
	sizeLimit     = 64 << 10
	maxQuestions  = 50
	maxConditions = 50
	maxTrials     = 100
)

func defaultFile() file {
	return file{
		Study:    Study{Title: "A study of a game", Config: "range", Order: LatinSquare, Repeats: 1, MaxParticipants: 1000},
		Analysis: Analysis{LatencyToleranceMS: 25, MaxUnheldMS: 100, MinFPS: 30, MaxStallMS: 1000, Pairs: Baselines, Family: WholeStudy},
	}
}

// Check implements configs.Config.
func (f file) Check() error {
	switch {
	case len(f.Questions) > maxQuestions:
		return fmt.Errorf("has %d questions and the limit is %d; ask fewer", len(f.Questions), maxQuestions)
	case len(f.Conditions) > maxConditions:
		return tooManyConditions(len(f.Conditions))
	}
	if err := schema.Check("", f); err != nil {
		return err
	}
	switch {
	case blank(f.Study.Title):
		return schema.Errorf("study.title", "is empty; give the study a title")
	case blank(f.Study.Consent):
		return schema.Errorf("study.consent", "is missing; add the text that participants agree to. 'saucerhunt study show' prints a design to start from")
	case blank(f.Study.Config):
		return schema.Errorf("study.config", "is empty; name a preset or a config file")
	case len(f.Vary.Pairs)+len(f.Conditions) == 0:
		return errors.New("has no conditions; add a [vary] table, as with network.latency_ms = [100, 200], or [[condition]] tables")
	}
	for _, condition := range f.Conditions {
		if role := Role(strings.ToLower(condition.Name)); role == Control || role == Practice {
			return schema.Errorf("condition."+condition.Name, "that name is taken; rename it, or write it as a [%s] table", role)
		}
		for _, pair := range condition.Set.Pairs {
			if slices.ContainsFunc(f.Vary.Pairs, pair.SameKey) {
				return schema.Errorf("condition."+condition.Name, "sets %s, which [vary] varies; remove one", pair.Key)
			}
		}
	}
	for _, q := range f.Questions {
		if err := q.check(); err != nil {
			return err
		}
	}
	return nil
}

func (q Question) check() error {
	key := "question." + q.Name
	switch {
	case blank(q.Text):
		return schema.Errorf(key+".text", "is empty; write the question")
	case q.Kind != FreeText && (blank(q.Low) || blank(q.High)):
		return schema.Errorf(key, `a scale needs words for its ends; add low and high, or kind = "text"`)
	case q.Kind == FreeText && q.Low+q.High != "":
		return schema.Errorf(key, "free text has no ends; remove low and high")
	}
	return nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

func tooManyConditions(count int) error {
	return fmt.Errorf("has %d conditions and the limit is %d; vary fewer values", count, maxConditions)
}
