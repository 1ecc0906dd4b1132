package design

import (
	"slices"
	"strings"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
)

// A Plan is a design that has been resolved. It is stored with a study's data: fields may be added, and none may change.
type Plan struct {
	Study     Study      `json:"study"`
	Analysis  Analysis   `json:"analysis"`
	Questions []Question `json:"questions"`
	// Range tells the target range from Saucer Hunt.
	Range   bool     `json:"range"`
	Factors []Factor `json:"factors"`
	// Conditions are the practice and the control, if any, and then each combination of levels, the last factor changing fastest.
	Conditions []Condition `json:"conditions"`
	// Facts identify the design: each key that is not at its default, as KEY=VALUE.
	Facts []string `json:"facts"`

	// formerFacts are the Facts that a preset had in version 0.1.0, if it has changed since.
	formerFacts []string
}

// A Factor is a config key that is varied, or NamedKey.
type Factor struct {
	Key    string   `json:"key"`
	Levels []string `json:"levels"`
}

// The keys of some factors.
const (
	// NamedKey is the factor whose levels are the [[condition]] tables.
	NamedKey   = "variant"
	LatencyKey = "network.latency_ms"
)

// A Condition is one way to play a trial.
type Condition struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Levels has its value of each factor.
	Levels []string `json:"levels"`
	// Rest lists the other keys in which its game differs from the defaults. It leaves out the compensation, the latency, and keys that affect only a model player.
	Rest         string            `json:"rest"`
	Compensation game.Compensation `json:"compensation"`

	LengthMS  float64 `json:"length_ms"`
	LatencyMS float64 `json:"latency_ms"`
	JitterMS  float64 `json:"jitter_ms"`
	// Traced means that a recording sets the latency, of which LatencyMS is only the median.
	Traced bool `json:"traced"`
	// Revision is the revision of its game's rules when the study was last served. Plans of version 0.1.0 have 0.
	Revision game.Revision `json:"revision"`
}

// HasTrace reports whether its game is played on a trace of either kind.
func (c Condition) HasTrace() bool { return strings.Contains(c.Rest, traceKey+"=") }

// A Role is what a condition is for.
type Role string

// The roles.
const (
	Practice Role = "practice"
	Control  Role = "control"
	Varied   Role = "varied"
)

// With returns the indexes of the conditions that have one of the roles.
func (p Plan) With(roles ...Role) []int {
	var found []int
	for i, condition := range p.Conditions {
		if slices.Contains(roles, condition.Role) {
			found = append(found, i)
		}
	}
	return found
}

// FactorOf returns the index of a key's factor, or −1.
func (p Plan) FactorOf(key string) int {
	return slices.IndexFunc(p.Factors, func(f Factor) bool { return f.Key == key })
}

// Asked returns the questions of a page.
func (p Plan) Asked(when When) []Question {
	return lists.Where(p.Questions, func(q Question) bool { return q.When == when })
}

// Trials returns how many trials each participant plays, without the practice.
func (p Plan) Trials() int { return len(p.With(Control)) + p.Study.Repeats*len(p.With(Varied)) }

// Minutes estimates how long taking part lasts.
func (p Plan) Minutes() int {
	const toRead, aroundTrial, toRate, toWrite = time.Minute, 10 * time.Second, 5 * time.Second, 45 * time.Second
	total := toRead
	for _, step := range p.Steps(p.Sequence(0, 0)) {
		if step.Plays() {
			total += aroundTrial + numeric.FromMillis(p.Conditions[step.Condition].LengthMS)
		}
		for _, q := range p.Asked(step.Asks) {
			total += map[Kind]time.Duration{Scale: toRate, FreeText: toWrite}[q.Kind]
		}
	}
	return int((total + time.Minute - 1) / time.Minute)
}
