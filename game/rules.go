package game

import (
	"math"
	"slices"
	"time"

	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A Tick is a moment in a game, from 0, or a number of ticks.
type Tick int32

// never is later than any game's end.
const never Tick = math.MaxInt32

// shotLimit bounds the memory of one game, which keeps every shot.
const shotLimit = 1_000_000

// Rules is a checked Config in integer units. It never changes, so any number
// of worlds can share it.
type Rules struct {
	flying    FlightRules
	respawn   Tick
	diesOnHit bool

	arcade arcadeRules

	pipelineDelay time.Duration
	link          link.Spec
	messages      int // that the flows make in a game, on average

	weapons     []weapons.Weapon
	flightTicks []Tick
	reaches     []weapons.Distance
	// soonestEnd is the least time from a send to the end of a saucer that it causes.
	soonestEnd Tick
	slots      []slot
}

// NewRules checks the config. Its error names the key and the fix.
func NewRules(c Config) (*Rules, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	r := &Rules{
		flying:        c.flying(),
		diesOnHit:     c.Saucer.DiesOnHit,
		arcade:        c.Arcade.rules(),
		pipelineDelay: c.Pipeline.Delay(),
		link:          link.NewSpec(c.Network.Effective(), len(c.Weapons), c.Flows),
		messages:      link.Messages(c.Flows, c.Game.DurationS),
	}
	r.respawn = max(1, r.NearestTick(time.Duration(c.Saucer.RespawnTicks)*weapons.BaseTick))
	for _, config := range c.Weapons {
		weapon := config.Weapon()
		r.weapons, r.reaches = append(r.weapons, weapon), append(r.reaches, weapon.Reach(weapons.Cells(c.Saucer.RadiusCells)))
		r.flightTicks = append(r.flightTicks, Tick(weapon.FlightTicks(weapons.Cells(c.Field.HeightRows), r.flying.tick)))
	}
	if r.flying.ticks == 0 {
		return nil, schema.Errorf("game.duration_s", "%v is less than one tick; raise it or lower game.tick_ms", c.Game.DurationS)
	}
	if most := r.MostShots(); most > shotLimit {
		return nil, schema.Errorf("game.duration_s",
			"a game could hold %d shots and the limit is %d; shorten it, use fewer weapons or raise saucer.respawn_ticks", most, shotLimit)
	}
	if !r.arcade.quickExit && len(r.weapons) > 0 {
		r.soonestEnd = slices.Min(r.flightTicks) - 1
	}
	r.slots = r.idleSlots()
	return r, nil
}

// Weapons returns the weapons, indexed by their IDs.
func (r *Rules) Weapons() []weapons.Weapon { return slices.Clone(r.weapons) }

func (r *Rules) allWeapons() weapons.Set { return weapons.Only(weapons.ID(len(r.weapons))) - 1 }

// FlightTicks returns how long the weapon's bullet flies, its launch tick included.
func (r *Rules) FlightTicks(id weapons.ID) Tick { return r.flightTicks[id] }

// Reach returns how far from the ship a saucer's centre can be for the weapon to hit it.
func (r *Rules) Reach(id weapons.ID) weapons.Distance { return r.reaches[id] }

// Lag returns the usual time from a press to its launch if it need not wait:
// the frame pipeline's delay and the latency, or a trace's median.
func (r *Rules) Lag() time.Duration { return r.pipelineDelay + r.link.Latency() }

// Variation returns how far a saucer's speed strays from its cruise speed, in millionths of it.
func (r *Rules) Variation() int64 { return r.flying.variationPPM }

// Ticks returns the length of a game.
func (r *Rules) Ticks() Tick { return r.flying.ticks }

// MostShots returns a number of shots that no game can exceed.
func (r *Rules) MostShots() int { return len(r.weapons) * int((r.flying.ticks-1)/r.respawn+1) }

// Queue returns the options of the uplink's queue under a policy.
func (r *Rules) Queue(policy uplink.Policy) uplink.Options { return r.link.Queue(policy) }

// Messages returns about how many messages the background flows make in a game.
func (r *Rules) Messages() int { return r.messages }

// Time returns the time at which a tick starts, which is also the length of so many ticks.
func (r *Rules) Time(t Tick) time.Duration { return r.flying.timeOf(t) }

// NearestTick rounds a time to whole ticks, as a command's launch does.
func (r *Rules) NearestTick(t time.Duration) Tick { return r.flying.tickOf(t + r.flying.tick/2) }
