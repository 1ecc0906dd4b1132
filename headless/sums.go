package headless

import (
	"encoding/json"
	"errors"
	"slices"

	"saucerhunt/game"
	"saucerhunt/results"
)

// These types are a stored format: fields may be added, and none may change.

type storedSums struct {
	Games      int               `json:"games"`
	Conditions []storedCondition `json:"conditions"`
	Pairs      []results.Paired  `json:"pairs,omitempty"`
}

type storedCondition struct {
	Points    results.Sample `json:"points"`
	Contended int64          `json:"contended,omitzero"`
	Weapons   []storedWeapon `json:"weapons"`
	Flows     []flowTally    `json:"flows,omitempty"`
}

type storedWeapon struct {
	Hits     int64          `json:"hits"`
	Misses   int64          `json:"misses"`
	Beaten   int64          `json:"beaten,omitzero"`
	Lost     int64          `json:"lost,omitzero"`
	Accuracy results.Ratio  `json:"accuracy"`
	Points   results.Sample `json:"points"`
	Wait     results.Ratio  `json:"wait,omitzero"`
}

// Sums returns the sweep's exact sums as JSON, for AddSums.
func (s *Sweep) Sums() (json.RawMessage, error) {
	sums := storedSums{Games: s.totals.games, Pairs: s.totals.pairs}
	for _, tally := range s.totals.conditions {
		condition := storedCondition{Points: tally.points, Contended: tally.contended, Flows: tally.flows}
		for _, w := range tally.weapons {
			counts := w.total.counts()
			condition.Weapons = append(condition.Weapons,
				storedWeapon{counts.Hits, counts.Misses, counts.Beaten, counts.Lost, w.accuracy, w.points, w.meanWait})
		}
		sums.Conditions = append(sums.Conditions, condition)
	}
	return json.Marshal(sums)
}

// AddSums adds the games of another sweep of the same grid and seed, which must not be among this one's.
func (s *Sweep) AddSums(text json.RawMessage) error {
	var sums storedSums
	if err := json.Unmarshal(text, &sums); err != nil {
		return err
	}
	otherWeapons := func(c storedCondition) bool {
		return len(c.Weapons) != len(s.configs[0].Weapons) || len(c.Flows) != len(s.configs[0].Flows)
	}
	if sums.Games < 0 || len(sums.Conditions) != len(s.configs) || len(sums.Pairs) != len(s.trial.pairs) || slices.ContainsFunc(sums.Conditions, otherWeapons) {
		return errors.New("the sums are not of this grid")
	}
	other := totals{games: sums.Games, pairs: sums.Pairs}
	for _, condition := range sums.Conditions {
		t := tally{points: condition.Points, contended: condition.Contended, flows: condition.Flows}
		for _, w := range condition.Weapons {
			weapon := weaponTally{accuracy: w.Accuracy, points: w.Points, meanWait: w.Wait}
			weapon.total.byOutcome = [...]int64{game.Hit: w.Hits, game.Miss: w.Misses, game.Beaten: w.Beaten, game.Lost: w.Lost}
			t.weapons = append(t.weapons, weapon)
		}
		other.conditions = append(other.conditions, t)
	}
	s.totals.merge(other)
	return nil
}
