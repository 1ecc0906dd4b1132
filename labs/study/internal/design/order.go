package design

import (
	"math/rand/v2"
	"slices"
)

// An Order says in which sequence participants meet the conditions.
type Order string

// The orders.
const (
	Fixed    Order = "fixed"
	Shuffled Order = "shuffled"
	// LatinSquare is Williams's: over its rows, each condition comes in each place, and after each other one, equally often.
	LatinSquare Order = "latin-square"
)

// Choices lists the valid names.
func (Order) Choices() []string {
	return []string{string(Fixed), string(Shuffled), string(LatinSquare)}
}

// Rows returns how many sequences are dealt out in turn. An odd number of conditions needs the square's mirror image too.
func (p Plan) Rows() int {
	switch n := len(p.With(Varied)); {
	case p.Study.Order != LatinSquare || n == 1:
		return 1
	case n%2 == 1:
		return 2 * n
	default:
		return n
	}
}

// Sequence returns the conditions that a participant plays: by the row of the square, or shuffled by the seed.
// Each repeat takes the next row, or is shuffled afresh.
func (p Plan) Sequence(row int, seed uint64) []int {
	sequence, varied := p.With(Practice, Control), p.With(Varied)
	random := rand.New(rand.NewPCG(seed, 0))
	for repeat := range p.Study.Repeats {
		block := slices.Clone(varied)
		switch p.Study.Order {
		case Shuffled:
			random.Shuffle(len(block), func(i, j int) { block[i], block[j] = block[j], block[i] })
		case LatinSquare:
			for place, i := range williams(len(varied), (row+repeat)%p.Rows()) {
				block[place] = varied[i]
			}
		case Fixed:
		}
		sequence = append(sequence, block...)
	}
	return sequence
}

// williams returns a row of the square whose first is 0, 1, n−1, 2, n−2 and so on. Rows from n on are reversed.
func williams(n, row int) []int {
	places := make([]int, n)
	for i := range places {
		if i%2 == 1 {
			places[i] = (row + (i+1)/2) % n
		} else {
			places[i] = (row + n - i/2) % n
		}
	}
	if row >= n {
		slices.Reverse(places)
	}
	return places
}

// A Step is one thing that a participant does: a trial, or a page of questions.
// Stored data counts steps, so a sequence must always give the same ones.
type Step struct {
	// Asks is "" for a trial.
	Asks When
	// Trial counts from 1, and is 0 for the practice. For questions after a trial, Trial and Condition are that trial's.
	Trial, Condition int
}

// Plays reports whether the step is a trial or the practice.
func (s Step) Plays() bool { return s.Asks == "" }

// AsksAfter reports whether a trial of the condition is followed by the questions on it.
func (p Plan) AsksAfter(condition int) bool {
	role := p.Conditions[condition].Role
	return role == Varied || role == Control && !p.Study.SkipControlQuestions
}

// Steps returns all that a participant with that sequence does.
func (p Plan) Steps(sequence []int) []Step {
	steps, trial := []Step{{Asks: AtStart}}, 0
	for _, condition := range sequence {
		if p.Conditions[condition].Role == Practice {
			steps = append(steps, Step{Condition: condition})
			continue
		}
		trial++
		steps = append(steps, Step{Trial: trial, Condition: condition})
		if p.AsksAfter(condition) {
			steps = append(steps, Step{AfterTrial, trial, condition})
		}
	}
	return slices.DeleteFunc(append(steps, Step{Asks: AtEnd}), func(s Step) bool {
		return !s.Plays() && !slices.ContainsFunc(p.Questions, func(q Question) bool { return q.When == s.Asks })
	})
}
