package results

// A Run is the result of many games under one policy. Points are per game and
// counts are totals.
type Run struct {
	Games int `json:"games"`
	// Partial means that the run was interrupted and holds only the first Games.
	Partial bool   `json:"partial"`
	Seed    uint64 `json:"seed"`
	Policy  string `json:"policy"`
	Player  string `json:"player"`
	// ByPlayer means that it is one side of a comparison of players, and not of policies.
	ByPlayer bool     `json:"-"`
	Setting  Setting  `json:"setting"`
	Points   Estimate `json:"points"`
	Weapons  []Weapon `json:"weapons"`
	Uplink   Uplink   `json:"uplink"`
	// Lines holds what the policy was calibrated to, if it needs calibration.
	Lines []Line `json:"lines,omitempty"`
	// Tuning is what the tuned policy learned.
	Tuning *Tuning `json:"tuning,omitempty"`
	Flows  []Flow  `json:"flows,omitempty"`
	// With flows, Worth is theirs and Both is that and the Points together. With no weapons, all three are the same.
	Worth *Estimate `json:"worth,omitempty"`
	Both  *Estimate `json:"points_and_worth,omitempty"`
	// Remedies are tried for the first run, if its flows overload the link. The best is first.
	Remedies []Remedy `json:"remedies,omitempty"`
	// ShareOfBound is from 0 to 1. It is set if the comparison has a bound that holds for this run.
	ShareOfBound *Estimate `json:"share_of_bound,omitempty"`
	// Unrepeatable names its bots, or the caller's own entrant, if they played one game twice, and differently.
	Unrepeatable []string `json:"unrepeatable,omitempty"`
	PlayerIsBot  bool     `json:"-"`
	// PolicyIsOwn means that it is a bot, or the caller's.
	PolicyIsOwn bool `json:"-"`
	// LearnedFromIdeal means that the policy learned from the ideal player, and not from the bot that played.
	LearnedFromIdeal bool `json:"learned_from_ideal,omitempty"`
	// Warnings are about the config.
	Warnings []string `json:"warnings,omitempty"`
}

// Name returns what tells the run from the others of a comparison: its policy or its player.
func (r Run) Name() string {
	if r.ByPlayer {
		return r.Player
	}
	return r.Policy
}

// A Setting is the part of a config that a reader needs beside the figures.
type Setting struct {
	LinkSetting
	// PipelineMS is what the frame pipeline adds to every command.
	PipelineMS float64 `json:"pipeline_ms"`
	TickMS     float64 `json:"tick_ms"`
	// Streaks means that a hit's points depend on the shots before it.
	Streaks     bool   `json:"streaks"`
	DiesOnHit   bool   `json:"dies_on_hit"`
	Player      string `json:"player"`
	LeadLatency bool   `json:"lead_latency"`
	// Model is the calibration model, by which the priority policy turns its measurements into curves.
	Model string `json:"model"`
}

// A LinkSetting is the link's part of a Setting.
type LinkSetting struct {
	Wire
	GapMS             float64 `json:"gap_ms"`
	PacketBytes       int     `json:"packet_bytes,omitempty"`
	Evict             bool    `json:"evict,omitempty"`
	BitrateKbps       float64 `json:"bitrate_kbps"`
	CommandsPerPacket int     `json:"commands_per_packet"`
	Repeats           int     `json:"repeats"`
	QueueLimit        int     `json:"queue_limit"`
	LongestWaitMS     float64 `json:"longest_wait_ms"`
	// Limited means that a gap, a bitrate or a trace makes packets wait for each other.
	Limited bool `json:"limited"`
}

// A Wire is what lies between the uplink and the server. With a typical Link
// or a Trace of round trips, its figures are those in effect.
type Wire struct {
	LatencyMS float64 `json:"latency_ms"`
	JitterMS  float64 `json:"jitter_ms"`
	Loss      float64 `json:"loss"`
	BurstLoss float64 `json:"burst_loss"`
	Link      string  `json:"link,omitempty"`
	Trace     string  `json:"trace,omitempty"`
	// TraceLatency means that the latency is the median of the trace's.
	TraceLatency bool `json:"trace_latency,omitempty"`
}

// A Tuning is the order that the tuned policy sends in, unless it follows another policy.
type Tuning struct {
	Follows string      `json:"follows,omitempty"`
	Order   []TunedFlow `json:"order"`
}

// A TunedFlow is a weapon or a background flow in a Tuning.
type TunedFlow struct {
	Name  string `json:"name"`
	Never bool   `json:"never_sent"`
	// DropAfterMS is the longest that one of its commands may have waited, if there is a limit.
	DropAfterMS Number `json:"drop_after_ms"`
}

// Counts sorts a weapon's shots by their outcome.
type Counts struct {
	Shots  int64 `json:"shots"`
	Hits   int64 `json:"hits"`
	Misses int64 `json:"misses"`
	Beaten int64 `json:"beaten"`
	Lost   int64 `json:"lost"`
}

// A Weapon is one weapon's part of a Run.
type Weapon struct {
	Name string `json:"name"`
	Counts
	// Hopeless counts the shots that were too late to hit even with no delay.
	Hopeless int64 `json:"hopeless"`
	// Open counts the commands still queued or under way when their game
	// ended. They are not among the shots.
	Open     int64    `json:"open"`
	Accuracy Estimate `json:"accuracy"`
	Points   Estimate `json:"points"`
	// WaitMS is the time in the queue, over all commands that were sent.
	WaitMS Spread `json:"wait_ms"`
}

// Busyness says how busy a queue was.
type Busyness struct {
	Load
	Sends int64 `json:"sends"`
	// ContendedShare is the share of sends that had a choice.
	ContendedShare Number `json:"contended_share"`
	MaxDepth       int    `json:"max_depth"`
}

// Uplink says how busy the queue was in a Run.
type Uplink struct {
	Busyness
	// RoundedShare is the share of sends whose delay moved in rounding to a
	// whole tick, and LengthenedShare the share whose delay grew by it.
	// RoundingMS is the mean size of those moves.
	RoundedShare    Number `json:"rounded_share"`
	LengthenedShare Number `json:"lengthened_share"`
	RoundingMS      Number `json:"rounding_ms"`
}

// A Line is a weapon's expected impact, in points a shot, against delay.
type Line struct {
	Weapon     string `json:"weapon"`
	Intercept  Number `json:"intercept"`
	SlopePerMS Number `json:"slope_per_ms"`
	R          Number `json:"r"`
	// Place is the weapon's among those that wait, from 1, or 0 if it changes as they wait.
	Place int `json:"place,omitzero"`
}

// A Comparison is the result of the same games under several policies, or with several players.
type Comparison struct {
	// Runs starts with the baseline.
	Runs []Run `json:"runs"`
	// Differences has an entry for each run after the baseline.
	Differences []Difference `json:"differences"`
	// Pairs compares each run with each later one.
	Pairs []Pair `json:"pairs"`
	// Bound is set if it was asked for.
	Bound *Bound `json:"bound,omitempty"`
}

// A Bound is the most that any order and drops could have scored in the same games, knowing the future.
type Bound struct {
	Points Estimate `json:"points"`
	// Exact means that some order does score that. Otherwise it is an upper bound, because of the Obstacle.
	Exact    bool   `json:"exact"`
	Obstacle string `json:"obstacle,omitempty"`
}

// A Pair is what one policy, or one player, gains over another.
type Pair struct {
	Baseline string `json:"baseline"`
	Policy   string `json:"policy,omitempty"`
	Player   string `json:"player,omitempty"`
	Gain
	// PHolm is the p-value corrected for all of a comparison's pairs.
	PHolm Number `json:"p_holm"`
}

// Rival returns the Policy or the Player.
func (p Pair) Rival() string { return p.Policy + p.Player }

// A Difference is what a policy gains over the baseline, and what it gains when
// one possible cause of the gain is taken away. That of a player has only the first.
type Difference struct {
	Baseline string `json:"baseline"`
	Policy   string `json:"policy,omitempty"`
	Player   string `json:"player,omitempty"`
	Gain
	NoGap          Gain `json:"no_gap,omitzero"`
	SaucersSurvive Gain `json:"saucers_survive,omitzero"`
	// Neither is the gain with both taken away. It is played only if a policy is not one of ours.
	Neither *Gain `json:"neither,omitempty"`
	// PHolm is the corrected p-value of the Pair of the same two policies.
	PHolm Number `json:"p_holm"`
	// OtherPlayer means that the two sides may differ in their players too.
	OtherPlayer bool `json:"-"`
}

// Rival returns the Policy or the Player.
func (d Difference) Rival() string { return d.Policy + d.Player }

// A Gain is a paired difference in points a game.
type Gain struct {
	Points Estimate `json:"points"`
	// Percent is undefined unless the baseline's points are clearly above 0.
	Percent Estimate `json:"percent"`
	P       Number   `json:"p"`
	// GamesDiffering counts the games whose two scores were not equal.
	GamesDiffering int64 `json:"games_differing"`
}

// A GameRow is one weapon's part of one game, or with no weapons one flow's.
type GameRow struct {
	// Policy is the player in a comparison of players.
	Policy string
	Game   int
	Weapon string
	Counts
	// Points are a flow's worth.
	Points float64
	// These take the place of the Weapon and the Counts.
	Flow              string
	Messages, Arrived int
}
