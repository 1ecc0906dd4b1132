package analysis

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results"
)

// fewestRungs is how many latencies it takes to say where a fall begins.
const fewestRungs = 5

// A ladder is conditions that differ only in latency, lowest first.
type ladder struct {
	name       string
	conditions []int
	latencies  []float64
}

// laddersOf takes the control for the lowest rung where that is what it is, and it is rated. With no latency, there is nothing to compensate.
func laddersOf(plan design.Plan) []ladder {
	var ladders []ladder
	conditions := plan.Conditions
	for _, first := range plan.With(design.Varied) {
		alike := func(c int) bool {
			return conditions[c].Rest == conditions[first].Rest &&
				(conditions[c].Compensation == conditions[first].Compensation || conditions[c].Role == design.Control && conditions[c].LatencyMS == 0)
		}
		rungs := lists.Where(plan.With(design.Varied), alike)
		if rungs[0] != first {
			continue
		}
		l := ladder{name: plan.SharedLabel(rungs)}
		slices.SortStableFunc(rungs, func(a, b int) int { return cmp.Compare(conditions[a].LatencyMS, conditions[b].LatencyMS) })
		below := lists.Where(plan.With(design.Control), func(c int) bool {
			return alike(c) && plan.AsksAfter(c) && conditions[c].LatencyMS < conditions[rungs[0]].LatencyMS
		})
		l.conditions = slices.CompactFunc(append(below, rungs...), func(a, b int) bool { return conditions[a].LatencyMS == conditions[b].LatencyMS })
		for _, c := range l.conditions {
			l.latencies = append(l.latencies, conditions[c].LatencyMS)
		}
		if len(l.conditions) >= fewestRungs {
			ladders = append(ladders, l)
		}
	}
	return ladders
}

// An Onset says where one measure falls as the latency rises.
type Onset struct {
	// Series names the levels of the other factors, if there are any.
	Series  string `json:"series"`
	Measure string `json:"measure"`
	// FirstFallMS is the lowest latency at which it is significantly under its value at BaselineMS. With none, all that follows is undefined.
	BaselineMS  float64        `json:"baseline_ms"`
	FirstFallMS results.Number `json:"first_fall_ms"`
	// HalfwayMS is where its mean has made half of its whole fall.
	HalfwayMS results.Number `json:"halfway_ms"`
	// Lead is how much sooner a rating is halfway than the score.
	Lead Interval `json:"lead_ms"`
}

// An Interval is an estimate with the ends of its 95% bootstrap interval.
type Interval struct {
	Estimate results.Number `json:"estimate"`
	Low      results.Number `json:"low"`
	High     results.Number `json:"high"`
}

func (s *sheet) onsets(ladders []ladder, tests []Test) []Onset {
	onsets, none := []Onset{}, results.Undefined()
	for _, l := range ladders {
		first := len(onsets)
		for m, measure := range s.measures {
			onset := Onset{Series: l.name, Measure: measure.name, BaselineMS: l.latencies[0], FirstFallMS: none, HalfwayMS: none, Lead: Interval{none, none, none}}
			fallsAt := func(c int) bool {
				return slices.ContainsFunc(tests, func(t Test) bool { return t.Measure == measure.name && t.pair == pair{l.conditions[0], c} && t.falls() })
			}
			if i := slices.IndexFunc(l.conditions, fallsAt); i >= 0 {
				onset.FirstFallMS = results.Number(l.latencies[i])
				onset.HalfwayMS = results.Number(s.halfway(l, m, s.complete(l, m)))
			}
			if measure.rating && onset.FirstFallMS.Defined() && onsets[first+score].FirstFallMS.Defined() {
				onset.Lead = s.lead(l, m)
			}
			onsets = append(onsets, onset)
		}
	}
	return onsets
}

// complete returns the participants who have the measures on every rung.
func (s *sheet) complete(l ladder, measures ...int) []int {
	var found []int
	for p := range s.analysed {
		if !slices.ContainsFunc(measures, func(m int) bool {
			return slices.ContainsFunc(l.conditions, func(c int) bool { return math.IsNaN(s.values[m][c][p]) })
		}) {
			found = append(found, p)
		}
	}
	return found
}

// halfway reads it off the line that joins the participants' means. It is NaN if that never falls.
func (s *sheet) halfway(l ladder, m int, participants []int) float64 {
	totals := make([]float64, len(l.conditions))
	for i, c := range l.conditions {
		for _, p := range participants {
			totals[i] += s.values[m][c][p]
		}
	}
	half := (totals[0] + slices.Min(totals)) / 2
	i := slices.IndexFunc(totals, func(total float64) bool { return total <= half })
	if i <= 0 {
		return math.NaN()
	}
	return l.latencies[i-1] + (l.latencies[i]-l.latencies[i-1])*(totals[i-1]-half)/(totals[i-1]-totals[i])
}

// lead resamples whole participants, from a fixed seed.
func (s *sheet) lead(l ladder, rating int) Interval {
	const resamples = 2000
	participants := s.complete(l, score, rating)
	leadOf := func(participants []int) float64 {
		return s.halfway(l, score, participants) - s.halfway(l, rating, participants)
	}
	interval := Interval{results.Number(leadOf(participants)), results.Undefined(), results.Undefined()}
	if len(participants) < results.FewestEvents {
		return interval
	}
	random := rand.New(rand.NewPCG(1, 0))
	drawn := make([]int, len(participants))
	leads := make([]float64, resamples)
	for i := range leads {
		for j := range drawn {
			drawn[j] = participants[random.IntN(len(participants))]
		}
		leads[i] = leadOf(drawn)
	}
	leads = defined(leads)
	if len(leads) >= resamples*99/100 {
		slices.Sort(leads)
		interval.Low = results.Number(stat.Quantile(results.Alpha/2, stat.Empirical, leads, nil))
		interval.High = results.Number(stat.Quantile(1-results.Alpha/2, stat.Empirical, leads, nil))
	}
	return interval
}
