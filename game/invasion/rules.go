package invasion

import (
	"cmp"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/wire"
	"saucerhunt/weapons"
)

// The rules that no config changes. A change to any of them is a new revision, and old replays must keep the old value.
const (
	TickLength = weapons.BaseTick
	// The field is Width wide and Rows high. The ship and the cities are on row 0.
	Width = 80 * weapons.Cell
	Rows  = 40
	// GhostSpeed is how far the player steers in a tick.
	GhostSpeed = 14 * weapons.Cell / 10
	// Swivel is how far to its side the ship can aim, if it has not caught up with its ghost.
	Swivel = 6 * weapons.Cell

	Cities = 4
	// CityLives is how many bombs destroy a city. Each life left at the end scores LifePoints.
	CityLives  = 2
	LifePoints = 40 * weapons.Point

	// A shield stays up for ShieldTicks, and takes a charge, which it gives back if it stops a bomb.
	ShieldTicks   game.Tick = 20
	MostCharges             = 3
	RechargeTicks game.Tick = 120
	// A shield that stops a bomb scores ShieldPoints, and LatePoints more if it rose at most LateTicks before.
	ShieldPoints           = 10 * weapons.Point
	LatePoints             = 20 * weapons.Point
	LateTicks    game.Tick = 5

	// LongestChain is the highest multiplier for the kills of one blast.
	LongestChain = 5
	// Par is two presses for each saucer destroyed and each bomb stopped. Each press under par scores ThriftPoints.
	ThriftPoints = 2 * weapons.Point
)

// An Action is a kind of command, and its flow in the uplink. The weapons come first, from 0.
type Action = uplink.Flow

const (
	shieldName = "shield"
	moveName   = "move"
	voiceName  = "voice"
	tunnelName = "tunnel"
)

// Rules are a checked config in the game's units. They never change, so any number of worlds can share them.
type Rules struct {
	Stage   Stage
	Weapons []Weapon
	// Network is the link as it is played.
	Network link.Config
	// Voice is the stage's background flow, if it has one.
	Voice []link.FlowConfig
	Ticks game.Tick
	// Latency is the usual one, in ticks.
	Latency   game.Tick
	MoveWorth weapons.Points

	spec      link.Spec
	bombTicks game.Tick
	tunnels   bool
}

// A Weapon is a WeaponConfig in the game's units.
type Weapon struct {
	weapons.Weapon
	Reload game.Tick
	// climb is the ticks from a bullet's launch until it reaches each row.
	climb [Rows + 1]game.Tick
}

// Climb returns the ticks from a bullet's launch until it reaches a row.
func (w *Weapon) Climb(row int) game.Tick { return w.climb[row] }

// NewRules checks a config.
func NewRules(c Config) (*Rules, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	stage := c.Stage()
	r := &Rules{
		Stage: stage, Network: c.Link().Effective(), Voice: c.voice(), MoveWorth: weapons.PointsOf(c.Invasion.MoveWorth),
		Ticks: TickOf(numeric.FromMillis(1000 * stage.seconds())), bombTicks: TickOf(numeric.FromMillis(cmp.Or(stage.BombMS, 2000))),
	}
	r.tunnels = c.HasTunnels()
	for _, config := range c.Weapons {
		w := Weapon{Weapon: config.weapon(), Reload: TickOf(numeric.FromMillis(config.ReloadMS))}
		for row := 1; row <= Rows; row++ {
			w.climb[row] = game.Tick(w.FlightTicks(weapons.Distance(row)*weapons.Cell, TickLength) - 1)
		}
		r.Weapons = append(r.Weapons, w)
	}
	r.spec = link.NewSpec(r.Network, int(r.Move())+1, r.Voice).WithLatestOnly(r.Move())
	r.Latency = TickOf(r.spec.Latency())
	return r, nil
}

// Shield returns the action that follows the weapons.
func (r *Rules) Shield() Action { return Action(len(r.Weapons)) }

// Move returns the last of the player's actions. Voice, which is no command, comes after it.
func (r *Rules) Move() Action { return r.Shield() + 1 }

// ActionNames lists the weapons, the shield, the move and voice.
func (r *Rules) ActionNames() []string {
	var names []string
	for _, weapon := range r.Weapons {
		names = append(names, weapon.Name)
	}
	return append(names, shieldName, moveName, voiceName)
}

// TimeOf returns when a tick begins.
func TimeOf(tick game.Tick) time.Duration { return time.Duration(tick) * TickLength }

// TickOf returns the nearest tick to a time.
func TickOf(at time.Duration) game.Tick { return game.Tick((at + TickLength/2) / TickLength) }

// CityX returns where a city stands.
func CityX(city int) weapons.Distance { return Width * weapons.Distance(2*city+1) / (2 * Cities) }

func (c Config) voice() []link.FlowConfig {
	const patienceMS, slowest = 500, 3_600_000
	stage := c.Stage()
	if stage.VoicePerS == 0 {
		return nil
	}
	return []link.FlowConfig{{
		Name: voiceName, SizeBytes: 32, IntervalMS: min(slowest, 1000/stage.VoicePerS), Random: true, Rank: 1,
		Impact: 0.5, WorthlessAfterMS: min(slowest, c.Link().Effective().LatencyMS+patienceMS),
	}}
}

// tunnel returns a trace in which a packet can leave at almost any moment, but for one stretch.
func tunnel(lengthMS float64) *link.Recording {
	const period, step = 6 * time.Second, 10 * time.Millisecond
	samples := wire.Samples{OnePacketEach: true}
	for at := numeric.FromMillis(lengthMS).Truncate(step) + step; at <= period; at += step {
		samples.Opportunities = append(samples.Opportunities, at)
	}
	return link.NewRecording(samples)
}

// Stars returns what a game has earned. A star that has no points of its own is for keeping half of the cities' lives, or all.
func (w *World) Stars() int {
	earns := func(points float64, lives weapons.Points) bool {
		if points == 0 {
			return w.record.CityBonus >= lives*LifePoints
		}
		return w.view.Points >= weapons.PointsOf(points)
	}
	switch stage := w.rules.Stage; {
	case !w.record.Passed:
		return 0
	case !earns(stage.TwoStars, Cities*CityLives/2):
		return 1
	case !earns(stage.ThreeStars, Cities*CityLives):
		return 2
	}
	return 3
}
