package runner

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An Entrant is a condition's player and policy, as far as they are not ours. The zero value is all ours.
type Entrant struct {
	Names []string
	// HasBot means that one of them is an outside program, which lives on from game to game.
	HasBot bool
	// Digests plays some games of a seed in turn, and returns a digest of each.
	Digests func(ctx context.Context, seed uint64, numbers ...int) ([]string, error)
}

// ErrOtherEntrant is the error for games that have another fingerprint than those so far.
var ErrOtherEntrant = errors.New("a bot or an entrant is random, or plays differently from the one that played the other games")

// An audition is how an entrant has played its trial games.
type audition struct {
	Entrant
	first, second string
	failed        bool
}

// PlayEntrants is Play, and checks that the entrants, one for each of the first conditions, repeat their games.
// Each plays games 1, 2 and 1 before the plan's. A bot plays game 1 after them too, in case it changes only with many games.
// With no game to add, it still checks that they play as they did.
func (r *Runner[T]) PlayEntrants(ctx context.Context, plan Plan, entrants []Entrant) error {
	r.auditions = make([]audition, len(entrants))
	for i, entrant := range entrants {
		if entrant.Names == nil {
			continue
		}
		digests, err := entrant.Digests(ctx, plan.Seed, 1, 2, 1)
		if err != nil {
			return err
		}
		r.auditions[i] = audition{entrant, digests[0], digests[1], digests[0] != digests[2]}
	}
	if err := r.identify(r.fingerprintOfAuditions()); err != nil {
		return err
	}
	if err := r.Play(ctx, plan); err != nil {
		return err
	}
	for i, a := range r.auditions {
		if !a.HasBot {
			continue
		}
		digests, err := a.Digests(ctx, plan.Seed, 1)
		if err != nil {
			return err
		}
		r.auditions[i].failed = a.failed || digests[0] != a.first
	}
	return nil
}

// identify gives the games to come a fingerprint of what no config describes: how an outside program
// plays. It is stored with the sums, so that games are not pooled across a change to that program.
func (r *Runner[T]) identify(fingerprint string) error {
	if r.games > 0 && fingerprint != r.fingerprint {
		return ErrOtherEntrant
	}
	r.fingerprint = fingerprint
	return nil
}

// unrepeatableMark starts the fingerprint of entrants that do not repeat their games. Their names follow it.
const unrepeatableMark = "unrepeatable\n"

// fingerprintOfAuditions is empty if all entrants are ours.
func (r *Runner[T]) fingerprintOfAuditions() string {
	if names := r.failedAuditions(); names != nil {
		return unrepeatableMark + strings.Join(names, "\n")
	}
	var digests []byte
	for _, a := range r.auditions {
		digests = append(digests, a.first+a.second...)
	}
	if digests == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(digests))
}

func (r *Runner[T]) failedAuditions() (names []string) {
	for _, a := range r.auditions {
		if name := strings.Join(a.Names, " with "); a.failed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// FailedAudition reports whether a condition that had an entrant in the last PlayEntrants did not repeat a game.
func (r *Runner[T]) FailedAudition(condition int) bool { return r.auditions[condition].failed }

// Unrepeatable names the entrants that have not repeated a game, now or when the stored games were played.
func (r *Runner[T]) Unrepeatable() []string {
	if names, marked := strings.CutPrefix(r.fingerprint, unrepeatableMark); marked {
		return strings.Split(names, "\n")
	}
	return r.failedAuditions()
}
