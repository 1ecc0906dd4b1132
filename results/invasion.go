package results

import "saucerhunt/results/vary"

// An InvasionSweep is the result of the same games of Invasion under each condition of a grid. With no axes there is one condition.
type InvasionSweep struct {
	// These are as in a Sweep.
	Games        int
	Partial      bool
	Shard        string
	Seed         uint64
	Axes         vary.Axes
	Compared     string
	Unrepeatable []string
	Warnings     []string

	Conditions []InvasionCondition
	// Pairs compares each condition with each later one, if only the Compared key varies.
	Pairs []Pair
}

// An InvasionCondition is the result under one condition. Estimates are per game, and counts are totals.
type InvasionCondition struct {
	Stage     int             `json:"stage"`
	StageName string          `json:"stage_name"`
	Policy    string          `json:"policy"`
	Player    string          `json:"player"`
	Setting   InvasionSetting `json:"setting"`
	// Points are those of the Actions and the Bonus together.
	Points  Estimate `json:"points"`
	Bonus   Estimate `json:"bonus"`
	Passed  Estimate `json:"passed"`
	Actions []Action `json:"actions"`
	Uplink  Busyness `json:"uplink"`
	// Lines holds what priority was calibrated to, if that is the policy.
	Lines []ActionLine `json:"lines,omitempty"`

	PlayerIsBot bool `json:"-"`
	// Gain is paired against the first value of the Compared key, and nil unless that is varied.
	Gain *Gain `json:"-"`
}

// An InvasionSetting is the link as it was played.
type InvasionSetting struct {
	LinkSetting
	DropStale bool    `json:"drop_stale"`
	VoicePerS float64 `json:"voice_per_s"`
	TunnelMS  float64 `json:"tunnel_ms"`
}

// An Action is one kind of command's part of a result. A hit is a shot that did damage,
// a shield that stopped a bomb, a move that arrived, or a voice message that arrived in time to score.
type Action struct {
	Name     string `json:"name"`
	Commands int64  `json:"commands"`
	Hits     int64  `json:"hits"`
	Lost     int64  `json:"lost"`
	// Dropped includes the moves that newer ones replaced.
	Dropped    int64    `json:"dropped"`
	Accuracy   Estimate `json:"accuracy"`
	Points     Estimate `json:"points"`
	MeanWaitMS Number   `json:"wait_mean_ms"`
}

// An ActionLine is an action's expected impact, in points a command, against its wait.
type ActionLine struct {
	Action     string `json:"action"`
	Intercept  Number `json:"intercept"`
	SlopePerMS Number `json:"slope_per_ms"`
}
