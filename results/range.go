package results

import "saucerhunt/results/vary"

// A RangeSweep is the result of the same games of the target range under each
// condition of a grid. With no axes there is one condition.
type RangeSweep struct {
	Games int
	// Partial and Shard are as in a Sweep.
	Partial    bool
	Shard      string
	Seed       uint64
	Axes       vary.Axes
	Conditions []RangeCondition
	// Pairs compares each compensation with each later one, if that is all that varies.
	Pairs []Pair
	// Warnings are about the configs.
	Warnings []string
}

// A RangeCondition is the model player's result under one condition. Estimates are per game, and counts are totals.
type RangeCondition struct {
	Compensation    string       `json:"compensation"`
	Setting         RangeSetting `json:"setting"`
	Shots           int64        `json:"shots"`
	Hits            int64        `json:"hits"`
	Points          Estimate     `json:"points"`
	Targets         Estimate     `json:"targets"`
	Accuracy        Estimate     `json:"accuracy"`
	PointsPerTarget Estimate     `json:"points_per_target"`
	// RoundTripMS is the mean of each game's median, as the server measured it.
	RoundTripMS Number `json:"round_trip_ms"`
	// EndedEarly counts the games that the link cut short. They count with the points that they had.
	EndedEarly int64 `json:"ended_early"`
	// Gain is paired against the first compensation, and nil unless that is varied.
	Gain *Gain `json:"-"`
}

// A RangeSetting is what a report says of a condition's config.
type RangeSetting struct {
	Wire
	GapMS       float64 `json:"gap_ms"`
	TargetPX    float64 `json:"target_px"`
	SpeedPXPerS float64 `json:"speed_px_per_s"`
	Path        string  `json:"path"`
	Player      string  `json:"player"`
	LeadLatency bool    `json:"lead_latency"`
	// Capped means that time warp may not reach as far back as the latency.
	Capped bool `json:"capped"`
}
