package weapons

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"saucerhunt/internal/testkit"
)

func TestFlightTicks(t *testing.T) {
	for _, c := range []struct {
		speed float64
		tick  time.Duration
		want  int
	}{
		{0.2, BaseTick, 100}, // binary fixed point gives 101
		{0.4, BaseTick, 50},
		{0.25, BaseTick, 80},
		{0.75, BaseTick, 27},
		{3, BaseTick, 7},
		{1000, BaseTick, 1},
		{4, 11 * time.Millisecond, 15},
		{3, 11 * time.Millisecond, 20},
	} {
		if got := (Config{Speed: c.speed}).Weapon().FlightTicks(20*Cell, c.tick); got != c.want {
			t.Errorf("speed %v, tick %v: %d ticks, want %d", c.speed, c.tick, got, c.want)
		}
	}
}

func TestHitsIncludesTheEdge(t *testing.T) {
	weapon := Config{AoE: 4}.Weapon()
	for offset, want := range map[Distance]bool{0: true, 7 * Cell: true, -7 * Cell: true, 7*Cell + 1: false, -7*Cell - 1: false} {
		if got := weapon.Hits(offset, 3*Cell); got != want {
			t.Errorf("offset %v cells: hit = %v, want %v", offset.Cells(), got, want)
		}
	}
}

func TestTimeForIsTheInverseOfOver(t *testing.T) {
	testkit.CheckProperty(t, 1000, func(t *rapid.T) {
		speed := Speed(rapid.Int64Range(1, int64(200*Cell)).Draw(t, "speed"))
		distance := Distance(rapid.Int64Range(1, int64(10_000*Cell)).Draw(t, "distance"))
		took := speed.TimeFor(distance)
		if speed.Over(took) < distance || speed.Over(took-time.Microsecond) >= distance {
			t.Fatalf("%v is not the shortest time", took)
		}
	})
}
