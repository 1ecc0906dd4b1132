package store

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/prose"
	"saucerhunt/results/present"
)

// finishedTrials yields each attempt that is neither broken nor the practice, with its participant.
func (d Data) finishedTrials() iter.Seq2[Record, Attempt] {
	return func(yield func(Record, Attempt) bool) {
		for _, record := range d.Records {
			for _, attempt := range record.Attempts {
				if attempt.Finished() && attempt.Trial > 0 && !yield(record, attempt) {
					return
				}
			}
		}
	}
}

// chooseRevision picks the one revision of the rules that the analysis is of, since a study may outlast an upgrade
// that changes some of its games. It is the one that keeps the most trials, and of two such the later.
func (d *Data) chooseRevision() {
	// eligible counts, by condition and revision, the trials that nothing else leaves out.
	eligible := make([]map[game.Revision]int, len(d.Plan.Conditions))
	for c, condition := range d.Plan.Conditions {
		eligible[c] = map[game.Revision]int{condition.Revision: 0}
	}
	for record, attempt := range d.finishedTrials() {
		count := eligible[attempt.Condition][attempt.Revision]
		if _, out := d.Exclusion(record, attempt); !out {
			count++
		}
		eligible[attempt.Condition][attempt.Revision] = count
	}
	most := -1
	for _, candidate := range revisionsIn(eligible) {
		counted, kept := make([]game.Revision, len(eligible)), 0
		for c, trials := range eligible {
			// Under the candidate, a condition's game is as the last change up to then left it.
			counted[c] = game.FirstRevision
			for revision := range trials {
				if revision <= candidate {
					counted[c] = max(counted[c], revision)
				}
			}
			kept += trials[counted[c]]
		}
		if kept >= most {
			most, d.counted = kept, counted
		}
	}
}

// revisionsIn returns all the keys, in order.
func revisionsIn(counts []map[game.Revision]int) []game.Revision {
	var all []game.Revision
	for _, count := range counts {
		all = slices.AppendSeq(all, maps.Keys(count))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func (d Data) otherRules(attempt Attempt) bool {
	return d.counted != nil && attempt.Revision != d.counted[attempt.Condition]
}

// A mismatch is the trials that were not played under the revision that is wanted.
type mismatch struct {
	trials     int
	conditions []string
	has, wants game.Revision
}

func (d Data) mismatch(wanted func(condition int) game.Revision) (m mismatch) {
	for _, attempt := range d.finishedTrials() {
		if wants := wanted(attempt.Condition); attempt.Revision != wants {
			m.trials++
			m.has = attempt.Revision
			m.wants = wants
			m.conditions = append(m.conditions, fmt.Sprintf("%q", d.Plan.Conditions[attempt.Condition].Name))
		}
	}
	return m
}

func (m mismatch) String() string {
	slices.Sort(m.conditions)
	return fmt.Sprintf("%s of %s, played under %s", present.Counted(m.trials, "trial"), prose.FirstFew(slices.Compact(m.conditions)), m.has.Against(m.wants))
}

// RulesNote says what an analysis does with trials of more than one revision of the rules, or is "" if there are none.
func (d Data) RulesNote(keepAll bool) string {
	if d.counted == nil {
		return ""
	}
	switch m := d.mismatch(func(c int) game.Revision { return d.counted[c] }); {
	case m.trials == 0:
		return ""
	case keepAll:
		return fmt.Sprintf("The rules changed during the study. Pooled with the rest: %s.", m)
	default:
		return fmt.Sprintf("The rules changed during the study, and the analysis is of those with the most trials. Left out: %s.", m)
	}
}

// RulesWarning warns, for a study that is being served, that new trials will not be pooled with earlier ones. It is "" if they will.
func (d Data) RulesWarning() string {
	m := d.mismatch(func(c int) game.Revision { return d.Plan.Conditions[c].Revision })
	if m.trials == 0 {
		return ""
	}
	return fmt.Sprintf("this study has %s. The analysis takes either those or the new ones, whichever are more; only --keep-all pools them.", m)
}
