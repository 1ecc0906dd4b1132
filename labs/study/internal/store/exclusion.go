package store

import (
	"fmt"

	"saucerhunt/labs/study/internal/design"
)

// Exclusion says why the design's rules leave an attempt out of the analysis, if they do.
func (d Data) Exclusion(record Record, attempt Attempt) (_ design.Miss, out bool) {
	switch miss, missed := d.Plan.Judge(attempt.Condition, attempt.Measured); {
	case !attempt.Finished():
		return design.Miss{Reason: "broken attempt", Detail: attempt.Ending}, true
	case attempt.Trial == 0:
		return design.Miss{Reason: "practice"}, true
	case missed:
		return miss, true
	case !record.Finished():
		return design.Miss{Reason: "participant has not finished", Detail: fmt.Sprintf("%d of %d trials done", record.TrialsDone(), d.Plan.Trials())}, true
	case d.otherRules(attempt):
		return design.Miss{Reason: "played under other rules", Detail: attempt.Revision.Against(d.counted[attempt.Condition])}, true
	}
	return design.Miss{}, false
}
