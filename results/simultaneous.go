package results

import "saucerhunt/internal/lists"

// Simultaneous widens Student's intervals, each of so many observations, until the chance that all of
// them hold is 95% or more. That is Bonferroni's correction, which needs no independence.
func Simultaneous(estimates []Estimate, observations int) []Estimate {
	widening := Undefined()
	if n := int64(observations); n >= 2 && len(estimates) > 0 {
		widening = Number(studentsT(n).Quantile(1-Alpha/2/float64(len(estimates))) / criticalT(n))
	}
	return lists.Each(estimates, func(e Estimate) Estimate { return Estimate{e.Mean, e.CI95 * widening} })
}
