package game

import "cmp"

// NetplayConfig is the [netplay] table: how a game is played through a server.
// The rules only carry it.
type NetplayConfig struct {
	Compensation     Compensation `toml:"compensation" optional:"true" doc:"How a game on a server hides latency."`
	MaxRewindMS      float64      `toml:"max_rewind_ms" range:"0,5000" doc:"The furthest that time warp goes back, whatever a client's latency."`
	PlayersChoose    bool         `toml:"players_choose" doc:"Whether players may pick another game, compensation and latency."`
	Overlay          bool         `toml:"overlay" doc:"Whether players may open the overlay, which gives away the true position."`
	ClockFilter      bool         `toml:"clock_filter" doc:"Whether clock sync leaves out slow exchanges, or takes each at its word."`
	ClockSplit       float64      `toml:"clock_split" range:"0,1" doc:"The share of a round trip that clock sync takes for the way back."`
	ClockToleranceMS float64      `toml:"clock_tolerance_ms" optional:"true" range:"1,60000" doc:"How far wrong a client's clock may stay, beyond the half round trip that no server can detect."`
	TimeoutS         float64      `toml:"timeout_s" optional:"true" range:"2,60" doc:"The silence, beyond the latency, after which either side gives the other up."`
}

func defaultNetplay() NetplayConfig {
	return NetplayConfig{
		Compensation: NoCompensation, MaxRewindMS: 1000, PlayersChoose: true, Overlay: true,
		ClockFilter: true, ClockSplit: 0.5, ClockToleranceMS: 100, TimeoutS: 5,
	}
}

// Effective returns the config with defaults for the keys that cannot be zero, but are.
func (c NetplayConfig) Effective() NetplayConfig {
	standard := defaultNetplay()
	c.Compensation, c.TimeoutS = cmp.Or(c.Compensation, standard.Compensation), cmp.Or(c.TimeoutS, standard.TimeoutS)
	c.ClockToleranceMS = cmp.Or(c.ClockToleranceMS, standard.ClockToleranceMS)
	return c
}

// CompensationKey is the config key of the compensation.
const CompensationKey = "netplay.compensation"

// A Compensation is a way to hide latency.
type Compensation string

// The compensations.
const (
	NoCompensation Compensation = "none"
	// Prediction draws the target where it should be when a shot arrives.
	Prediction Compensation = "prediction"
	// TimeWarp judges a shot in the world as the shooter saw it.
	TimeWarp Compensation = "timewarp"
	// Both predicts as far as the server's present, and rewinds for the shot's way there.
	Both Compensation = "both"
)

// Choices lists the valid names.
func (Compensation) Choices() []string {
	return []string{string(NoCompensation), string(Prediction), string(TimeWarp), string(Both)}
}

// Predicts reports whether the client draws ahead of what it has heard.
func (c Compensation) Predicts() bool { return c == Prediction || c == Both }

// Rewinds reports whether the server judges shots in the past.
func (c Compensation) Rewinds() bool { return c == TimeWarp || c == Both }
