package results

import "saucerhunt/results/vary"

// A Sweep is the result of the same games under each condition of a grid.
type Sweep struct {
	Games int
	// Partial means that the sweep was interrupted and holds only the first Games.
	Partial bool
	// Shard is I/N if the games are only one part of the sweep's.
	Shard string
	Seed  uint64
	Axes  vary.Axes
	// Compared is the key along which gains are paired, if it is varied: that of the policy, or of the player.
	Compared string
	// These are as in a Run.
	Unrepeatable     []string
	LearnedFromIdeal bool
	// Conditions runs through the grid with the last axis changing fastest.
	Conditions []Condition
	// Warnings names conditions that play alike though their values differ.
	Warnings []string
}

// A Condition is one cell of a Sweep.
type Condition struct {
	Points  Estimate      `json:"points"`
	Weapons []SweptWeapon `json:"weapons"`
	Flows   []Flow        `json:"flows,omitempty"`
	Load    Load          `json:"load"`
	// With flows, Worth is theirs, and Both is that and the Points together.
	Worth Estimate `json:"worth,omitzero"`
	Both  Estimate `json:"points_and_worth,omitzero"`
	// Gain is paired against the first value of the Compared key, and nil unless that is varied.
	Gain *Gain `json:"gain,omitempty"`
}

// A SweptWeapon is one weapon's part of a Condition.
type SweptWeapon struct {
	Name string `json:"name"`
	Counts
	Accuracy Estimate `json:"accuracy"`
	Points   Estimate `json:"points"`
	// ExpectedImpact is the damage times the accuracy.
	ExpectedImpact Estimate `json:"expected_impact"`
	MeanWaitMS     Number   `json:"wait_mean_ms"`
}
