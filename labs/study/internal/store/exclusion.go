package store

import (
	"fmt"

	"saucerhunt/labs/study/internal/design"
)

// Exclusion says why the design's rules leave an attempt out of the analysis, if they do.
func (d Data) Exclusion(record Record, attempt Attempt) (_ design.Exclusion, out bool) {
	switch exclusion, offDesign := d.Plan.Judge(attempt.Condition, attempt.Measured); {
	case !attempt.Finished():
		return design.Exclusion{Reason: "broken attempt", Detail: attempt.Ending}, true
	case attempt.Trial == 0:
		return design.Exclusion{Reason: "practice"}, true
	case offDesign:
		return exclusion, true
	case !record.Finished():
		return design.Exclusion{Reason: "participant has not finished", Detail: fmt.Sprintf("%d of %d trials done", record.TrialsDone(), d.Plan.Trials())}, true
	case d.otherRules(attempt):
		return design.Exclusion{Reason: "played under other rules", Detail: attempt.Revision.Against(d.counted[attempt.Condition])}, true
	}
	return design.Exclusion{}, false
}
