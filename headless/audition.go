package headless

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
)

// ownNames names a condition's player and policy, as far as they are not ours.
func ownNames(c hunt.Condition) []string {
	var names []string
	if c.NewPlayer != nil || c.NewPolicy != nil {
		names = append(names, c.Name)
	}
	if c.Config.PlayerIsBot() && c.NewPlayer == nil {
		names = append(names, string(c.Config.Player.Model))
	}
	if c.Config.PolicyIsBot() && c.NewPolicy == nil {
		names = append(names, string(c.Config.Network.Policy))
	}
	return names
}

// An audition checks that the players and policies which are not ours repeat their games.
type audition struct {
	game       *hunt.Game
	conditions []hunt.Condition
	seed       uint64
	// These are by condition. One that is all ours has no digest.
	digests      []string
	unrepeatable []bool
}

// newAudition plays each such condition's games 1, 2 and 1 again.
func newAudition(ctx context.Context, g *hunt.Game, conditions []hunt.Condition, seed uint64) (*audition, error) {
	a := &audition{g, conditions, seed, make([]string, len(conditions)), make([]bool, len(conditions))}
	for i, c := range conditions {
		if ownNames(c) == nil {
			continue
		}
		digests, err := g.Digests(ctx, i, seed, 1, 2, 1)
		if err != nil {
			return nil, err
		}
		a.digests[i], a.unrepeatable[i] = digests[0]+digests[1], digests[0] != digests[2]
	}
	return a, nil
}

// recheck plays game 1 once more after a run, for a bot that changes only with many games.
func (a *audition) recheck(ctx context.Context) error {
	for i, c := range a.conditions {
		if !c.Config.PlayerIsBot() && !c.Config.PolicyIsBot() {
			continue
		}
		digests, err := a.game.Digests(ctx, i, a.seed, 1)
		if err != nil {
			return err
		}
		a.unrepeatable[i] = a.unrepeatable[i] || !strings.HasPrefix(a.digests[i], digests[0])
	}
	return nil
}

// failed names the entrants that have not repeated a game.
func (a *audition) failed() (names []string) {
	for i, c := range a.conditions {
		if !a.unrepeatable[i] {
			continue
		}
		if name := strings.Join(ownNames(c), " with "); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// fingerprint stands for how the entrants play. It is empty if all are ours.
func (a *audition) fingerprint() string {
	if names := a.failed(); names != nil {
		return runner.UnrepeatableFingerprint(names)
	}
	if all := strings.Join(a.digests, ""); all != "" {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(all)))
	}
	return ""
}

// unrepeatable names the entrants that have not repeated a game, now or when the stored games were played.
func (s *Sweep) unrepeatable() []string {
	if names := s.Unrepeatable(); names != nil {
		return names
	}
	return s.failedRecheck
}
