// Package targetrange holds the rules of the target range, the game of McNeil
// and Beyler's "Impact of Latency on The Player in Online Games": one target
// moves on a field, and a click scores by how near it is to the centre.
// Whatever decides a game is integer arithmetic.
package targetrange

// Config holds every constant of the rules.
type Config struct {
	Game  ClockConfig `toml:"game"`
	Range FieldConfig `toml:"range"`
}

// ClockConfig is the range's [game] table.
type ClockConfig struct {
	DurationS float64 `toml:"duration_s" range:"1,600" doc:"Length of a game."`
	TickMS    float64 `toml:"tick_ms" range:"10,1000" doc:"Time from one move of the target to the next."`
}

// FieldConfig is the [range] table.
type FieldConfig struct {
	WidthPX      float64 `toml:"width_px" range:"100,4000" doc:"The field's width."`
	HeightPX     float64 `toml:"height_px" range:"100,4000" doc:"Its height."`
	TargetPX     float64 `toml:"target_px" range:"1,2000" doc:"The target's diameter."`
	SpeedPXPerS  float64 `toml:"speed_px_per_s" range:"0,10000" doc:"The target's speed."`
	Path         Path    `toml:"path" doc:"How the bot moves the target."`
	Wobble       float64 `toml:"wobble" range:"0,2" doc:"The most that a nearly straight step strays sideways, as a share of its way forward."`
	CentrePoints float64 `toml:"centre_points" range:"0,100000" doc:"What a hit on the centre scores."`
	EdgePoints   float64 `toml:"edge_points" range:"0,100000" doc:"What a hit on the edge scores. Points fall along a line between the two."`
	MissPenalty  float64 `toml:"miss_penalty" range:"0,100000" doc:"What a miss takes off the score."`
	ShowScore    bool    `toml:"show_score" doc:"Whether the screen shows the score."`
	ShowTargets  bool    `toml:"show_targets" doc:"Whether it shows the targets hit."`
	ShowTime     bool    `toml:"show_time" doc:"Whether it shows the time left."`
	HitMarkMS    float64 `toml:"hit_mark_ms" range:"0,10000" doc:"How long the mark of a hit takes to fade. 0 draws none."`
	MissMarkMS   float64 `toml:"miss_mark_ms" range:"0,10000" doc:"How long the mark of a miss takes to fade."`
}

// A Path is a way to move the target.
type Path string

// The paths.
const (
	// Straight goes to a random place, and then to another.
	Straight Path = "straight"
	// NearlyStraight does the same, but turns each step a little off its line.
	NearlyStraight Path = "nearly-straight"
	// Random gives each step a random direction and length.
	Random Path = "random"
)

// Choices lists the valid paths.
func (Path) Choices() []string {
	return []string{string(Straight), string(NearlyStraight), string(Random)}
}

// DefaultConfig returns the study's game.
func DefaultConfig() Config {
	return Config{
		Game: ClockConfig{DurationS: 20, TickMS: 50},
		Range: FieldConfig{
			WidthPX: 800, HeightPX: 600, TargetPX: 40, SpeedPXPerS: 300, Path: Straight, Wobble: 0.4, CentrePoints: 100, EdgePoints: 10,
			ShowScore: true, ShowTargets: true, ShowTime: true, HitMarkMS: 1000, MissMarkMS: 500,
		},
	}
}
