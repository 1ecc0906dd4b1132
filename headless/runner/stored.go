package runner

import (
	"encoding/json"
	"errors"
	"strings"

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

// ErrOtherEntrant is the error for games that have another fingerprint than those so far.
var ErrOtherEntrant = errors.New("a bot or an entrant is random, or plays differently from the one that played the other games")

// Identify gives the games to come a fingerprint of what no config describes: how an outside program
// plays. It is stored with the sums, so that games are not pooled across a change to that program.
func (r *Runner[T]) Identify(fingerprint string) error {
	if r.games > 0 && fingerprint != r.fingerprint {
		return ErrOtherEntrant
	}
	r.fingerprint = fingerprint
	return nil
}

const unrepeatableMark = "unrepeatable\n"

// UnrepeatableFingerprint returns the fingerprint of games in which the entrants of those names do not repeat their play.
func UnrepeatableFingerprint(names []string) string {
	return unrepeatableMark + strings.Join(names, "\n")
}

// Unrepeatable returns the names in such a fingerprint, or nil if the games have another.
func (r *Runner[T]) Unrepeatable() []string {
	if names, marked := strings.CutPrefix(r.fingerprint, unrepeatableMark); marked {
		return strings.Split(names, "\n")
	}
	return nil
}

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
	if err := r.Identify(stored.Fingerprint); err != nil {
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
