// Package targetrange holds the rules of the target range, the game of McNeil
// and Beyler's "Impact of Latency on The Player in Online Games": one target
// moves on a field, and a click scores by how near it is to the centre.
// Whatever decides a game is integer arithmetic.
package targetrange

import (
	"math"
	"time"

	"saucerhunt/internal/millis"
	"saucerhunt/internal/schema"
	"saucerhunt/weapons"
)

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

// Rules is a checked Config in integer units. It never changes.
type Rules struct {
	tick   time.Duration
	ticks  int
	size   Point
	radius Length
	step   Length
	path   Path
	// wobble is in thousandths.
	wobble                int64
	centre, edge, penalty weapons.Points
}

// NewRules checks the config. Its error names the key and the fix.
func NewRules(c Config) (*Rules, error) {
	if err := schema.CheckChanges("", c, DefaultConfig()); err != nil {
		return nil, err
	}
	field := c.Range
	if side := min(field.WidthPX, field.HeightPX); field.TargetPX > side {
		return nil, schema.Errorf("range.target_px", "%v does not fit a field whose shorter side is %v; lower it", field.TargetPX, side)
	}
	tick := millis.Duration(c.Game.TickMS)
	return &Rules{
		tick: tick, ticks: int(millis.Duration(c.Game.DurationS*1000) / tick),
		size: Point{Pixels(field.WidthPX), Pixels(field.HeightPX)}, radius: Pixels(field.TargetPX / 2),
		step: Pixels(field.SpeedPXPerS) * Length(tick.Microseconds()) / 1e6, path: field.Path, wobble: int64(math.Round(field.Wobble * 1000)),
		centre: weapons.PointsOf(field.CentrePoints), edge: weapons.PointsOf(field.EdgePoints), penalty: weapons.PointsOf(field.MissPenalty),
	}, nil
}

// Tick returns the time from one move to the next.
func (r *Rules) Tick() time.Duration { return r.tick }

// Ticks returns the length of a game.
func (r *Rules) Ticks() int { return r.ticks }

// Size returns the field's far corner.
func (r *Rules) Size() Point { return r.size }

// Radius returns the target's.
func (r *Rules) Radius() Length { return r.radius }

// Inside returns the nearest place at which the whole target is on the field.
func (r *Rules) Inside(p Point) Point {
	return Point{min(max(p.X, r.radius), r.size.X-r.radius), min(max(p.Y, r.radius), r.size.Y-r.radius)}
}

// Extrapolate returns where a target will be so many ticks ahead, if it keeps
// the velocity that took it from earlier to latest in so many ticks apart.
func (r *Rules) Extrapolate(earlier, latest Point, apart, ahead int) Point {
	if apart <= 0 {
		return latest
	}
	return r.Inside(latest.Plus(latest.Minus(earlier).Scaled(int64(ahead), int64(apart))))
}

// worth returns the points, in whole ones if the rules' are, of a shot that far from the centre.
func (r *Rules) worth(distance Length) (points weapons.Points, hit bool) {
	if distance > r.radius {
		return -r.penalty, false
	}
	points = r.centre + (r.edge-r.centre)*weapons.Points(distance)/weapons.Points(r.radius)
	if r.centre%weapons.Point == 0 && r.edge%weapons.Point == 0 {
		points = (points + weapons.Point/2) / weapons.Point * weapons.Point
	}
	return points, true
}
