package headless

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/lists"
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

// unrepeatableMark starts the fingerprint of a sweep in which some entrants do not repeat their games. Their names follow, a line each.
const unrepeatableMark = "unrepeatable\n"

// audition checks that the players and policies which are not ours repeat their games, and play as
// they did in the games so far. It tries each in its first and its last condition.
func (s *Sweep) audition(ctx context.Context, seed uint64) error {
	names := lists.Each(s.conditions, func(c hunt.Condition) string { return strings.Join(ownNames(c), " with ") })
	first, last := map[string]int{}, map[string]int{}
	for i, name := range names {
		if _, met := first[name]; !met {
			first[name] = i
		}
		last[name] = i
	}
	var digests []byte
	var unrepeatable []string
	for i, name := range names {
		if name == "" || i != first[name] && i != last[name] {
			continue
		}
		digest, alike, err := s.game.Audition(ctx, i, seed)
		if err != nil {
			return err
		}
		digests = append(digests, digest...)
		if !alike && !slices.Contains(unrepeatable, name) {
			unrepeatable = append(unrepeatable, name)
		}
	}
	switch {
	case unrepeatable != nil:
		return s.Identify(unrepeatableMark + strings.Join(unrepeatable, "\n"))
	case digests != nil:
		return s.Identify(fmt.Sprintf("%x", sha256.Sum256(digests)))
	}
	return nil
}

// unrepeatableIn returns the names in a fingerprint.
func unrepeatableIn(r *runner.Runner[*hunt.Tally]) []string {
	if names, marked := strings.CutPrefix(r.Fingerprint(), unrepeatableMark); marked {
		return strings.Split(names, "\n")
	}
	return nil
}
