package runner

import (
	"encoding/json"
	"errors"

	"saucerhunt/results/exact"
)

// storedSums is a stored format: fields may be added, and none may change.
type storedSums[Condition any] struct {
	Games       int            `json:"games"`
	Conditions  []Condition    `json:"conditions"`
	Pairs       []exact.Paired `json:"pairs,omitempty"`
	Fingerprint string         `json:"fingerprint,omitempty"`
}

// ErrOtherGrid is the error for stored sums that do not fit the conditions.
var ErrOtherGrid = errors.New("the sums are not of this grid")

// Sums returns the exact sums as JSON, for AddSums.
func (r *Runner[T]) Sums() (json.RawMessage, error) {
	return json.Marshal(storedSums[T]{r.games, r.tallies, r.differences, r.fingerprint})
}

// AddSums adds the games of another runner of the same conditions and seed, which must not be among this one's.
func (r *Runner[T]) AddSums(text json.RawMessage) error {
	var stored storedSums[json.RawMessage]
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	if stored.Games < 0 || len(stored.Conditions) != len(r.tallies) || len(stored.Pairs) != len(r.pairs) {
		return ErrOtherGrid
	}
	if stored.Games == 0 {
		return nil
	}
	if err := r.identify(stored.Fingerprint); err != nil {
		return err
	}
	other := sums[T]{games: stored.Games, tallies: r.game.NewTallies(), differences: stored.Pairs}
	for i, tally := range other.tallies {
		if err := json.Unmarshal(stored.Conditions[i], tally); err != nil {
			return err
		}
	}
	r.merge(&other)
	return nil
}
