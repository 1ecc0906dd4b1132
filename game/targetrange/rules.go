package targetrange

import (
	"math"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/schema"
	"saucerhunt/weapons"
)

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
	tick := numeric.FromMillis(c.Game.TickMS)
	return &Rules{
		tick: tick, ticks: int(numeric.FromMillis(c.Game.DurationS*1000) / tick),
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
// Any finer unit of time does as well as ticks.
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
