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

// fewestLatencies is how many latencies a series needs, to say where a measure begins to fall.
const fewestLatencies = 5

// A latencySeries is a series of conditions that differ only in latency, lowest first.
type latencySeries struct {
	name       string
	conditions []int
	latencies  []float64
}

// latencySeriesOf finds the plan's series. The control starts one if it has a lower latency, is otherwise alike, and is rated.
// With no latency its compensation does not matter.
func latencySeriesOf(plan design.Plan) []latencySeries {
	var allSeries []latencySeries
	conditions := plan.Conditions
	for _, first := range plan.With(design.Varied) {
		alike := func(c int) bool {
			return conditions[c].Rest == conditions[first].Rest &&
				(conditions[c].Compensation == conditions[first].Compensation || conditions[c].Role == design.Control && conditions[c].LatencyMS == 0)
		}
		members := lists.Where(plan.With(design.Varied), alike)
		if members[0] != first {
			continue
		}
		l := latencySeries{name: plan.SharedLabel(members)}
		slices.SortStableFunc(members, func(a, b int) int { return cmp.Compare(conditions[a].LatencyMS, conditions[b].LatencyMS) })
		below := lists.Where(plan.With(design.Control), func(c int) bool {
			return alike(c) && plan.AsksAfter(c) && conditions[c].LatencyMS < conditions[members[0]].LatencyMS
		})
		l.conditions = slices.CompactFunc(append(below, members...), func(a, b int) bool { return conditions[a].LatencyMS == conditions[b].LatencyMS })
		for _, c := range l.conditions {
			l.latencies = append(l.latencies, conditions[c].LatencyMS)
		}
		if len(l.conditions) >= fewestLatencies {
			allSeries = append(allSeries, l)
		}
	}
	return allSeries
}

// A fallOnset says where one measure falls as the latency rises.
type fallOnset struct {
	// Series names the levels of the other factors, if there are any.
	Series  string `json:"series"`
	Measure string `json:"measure"`
	// FirstFallMS is the lowest latency at which it is significantly under its value at BaselineMS. With none, all that follows is undefined.
	BaselineMS  float64        `json:"baseline_ms"`
	FirstFallMS results.Number `json:"first_fall_ms"`
	// HalfwayMS is where its mean has made half of its whole fall.
	HalfwayMS results.Number `json:"halfway_ms"`
	// Lead is how much sooner a rating is halfway than the score.
	Lead bootstrapInterval `json:"lead_ms"`
}

// A bootstrapInterval is an estimate with the ends of its 95% bootstrap interval.
type bootstrapInterval struct {
	Estimate results.Number `json:"estimate"`
	Low      results.Number `json:"low"`
	High     results.Number `json:"high"`
}

func (s *dataset) onsets(allSeries []latencySeries, tests []pairedTest) []fallOnset {
	onsets, none := []fallOnset{}, results.Undefined()
	for _, l := range allSeries {
		first := len(onsets)
		for m, measure := range s.measures {
			onset := fallOnset{
				Series: l.name, Measure: measure.name, BaselineMS: l.latencies[0], FirstFallMS: none, HalfwayMS: none, Lead: bootstrapInterval{none, none, none},
			}
			fallsAt := func(c int) bool {
				return slices.ContainsFunc(tests, func(t pairedTest) bool {
					return t.Measure == measure.name && t.pair == pair{l.conditions[0], c} && t.falls()
				})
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

// complete returns the participants who have all of the measures at every latency of the series.
func (s *dataset) complete(l latencySeries, measures ...int) []int {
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

// halfway returns the latency at which a measure's mean has made half of its fall, by linear interpolation. It is NaN if it never falls.
func (s *dataset) halfway(l latencySeries, m int, participants []int) float64 {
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

// lead estimates how much sooner a rating is halfway down than the score. Its bootstrap resamples participants, from a fixed seed.
func (s *dataset) lead(l latencySeries, rating int) bootstrapInterval {
	const resamples = 2000
	participants := s.complete(l, score, rating)
	leadOf := func(participants []int) float64 {
		return s.halfway(l, score, participants) - s.halfway(l, rating, participants)
	}
	interval := bootstrapInterval{results.Number(leadOf(participants)), results.Undefined(), results.Undefined()}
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
