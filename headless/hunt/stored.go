package hunt

import (
	"encoding/json"

	"saucerhunt/game"
	"saucerhunt/headless/runner"
	"saucerhunt/results/exact"
)

// These types are a stored format: fields may be added, and none may change.

type storedTally struct {
	Points    exact.Sample   `json:"points"`
	Contended int64          `json:"contended,omitzero"`
	Weapons   []storedWeapon `json:"weapons"`
	Flows     []FlowTally    `json:"flows,omitempty"`
	// Version 0.1.0 stored none of these, nor a weapon's Queued and Sent.
	Sends int64        `json:"sends,omitzero"`
	Worth exact.Sample `json:"worth,omitzero"`
	Both  exact.Sample `json:"points_and_worth,omitzero"`
}

type storedWeapon struct {
	Hits     int64        `json:"hits"`
	Misses   int64        `json:"misses"`
	Beaten   int64        `json:"beaten,omitzero"`
	Lost     int64        `json:"lost,omitzero"`
	Accuracy exact.Ratio  `json:"accuracy"`
	Points   exact.Sample `json:"points"`
	Wait     exact.Ratio  `json:"wait,omitzero"`
	Queued   int64        `json:"queued,omitzero"`
	Sent     int64        `json:"sent,omitzero"`
}

// MarshalJSON writes what a sweep reports of a tally.
func (t *Tally) MarshalJSON() ([]byte, error) {
	stored := storedTally{Points: t.Points, Contended: t.Contended, Flows: t.Flows, Sends: t.Sends, Worth: t.Worth, Both: t.Both}
	for _, w := range t.Weapons {
		count := w.Total.Count
		stored.Weapons = append(stored.Weapons,
			storedWeapon{count[game.Hit], count[game.Miss], count[game.Beaten], count[game.Lost], w.Accuracy, w.Points, w.MeanWait, count[game.Queued], count[game.Sent]})
	}
	return json.Marshal(stored)
}

// UnmarshalJSON fills an empty tally of the same weapons and flows.
func (t *Tally) UnmarshalJSON(text []byte) error {
	var stored storedTally
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	if len(stored.Weapons) != len(t.Weapons) || len(stored.Flows) != len(t.Flows) {
		return runner.ErrOtherGrid
	}
	t.Points, t.Contended, t.Flows = stored.Points, stored.Contended, stored.Flows
	t.Sends, t.Worth, t.Both = stored.Sends, stored.Worth, stored.Both
	for i, w := range stored.Weapons {
		t.Weapons[i] = WeaponTally{Accuracy: w.Accuracy, Points: w.Points, MeanWait: w.Wait}
		t.Weapons[i].Total.Count = [...]int64{game.Queued: w.Queued, game.Sent: w.Sent, game.Hit: w.Hits, game.Miss: w.Misses, game.Beaten: w.Beaten, game.Lost: w.Lost}
	}
	return nil
}
