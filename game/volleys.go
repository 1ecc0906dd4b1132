package game

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// An Order says how weapons that are fired together join the queue. It must be comparable.
type Order interface {
	// Arrange builds its list in buffer's memory if there is room.
	Arrange(buffer []weapons.ID, set weapons.Set, id ID, saucer int) []weapons.ID
}

// A Volley is a game in which all weapons are fired together at every saucer, on a plain link with fixed ranks.
// Their bullets explode in the order of sending, so each shot's outcome is known when it is sent.
type Volley struct {
	rules *Rules
	lead  time.Duration
	order Order
	// lanes are in order of rank, and the first that is not empty sends next.
	lanes []lane
	// expiring has a bit for each lane that has a longest wait.
	expiring uint64
}

// A lane is the weapons of one rank.
type lane struct {
	uplink.Standing
	weapons weapons.Set
}

// NewVolley returns the game of a player who fires as soon as an Alarm with that lead would ring.
// It returns false if the rules or the policy need a World.
func NewVolley(r *Rules, policy uplink.Policy, lead time.Duration, order Order) (*Volley, bool) {
	if len(r.weapons) == 0 || slices.Min(r.flightTicks) != slices.Max(r.flightTicks) || r.arcade.hitsDiffer() || r.arcade.quickExit {
		return nil, false
	}
	l := link.New(nil)
	l.Configure(&r.link, policy)
	v := &Volley{rules: r, lead: lead, order: order}
	for weapon := range r.weapons {
		standing, fixed := l.Standing(uplink.Flow(weapon))
		i, shared := slices.BinarySearchFunc(v.lanes, standing.Rank, func(l lane, rank int64) int { return cmp.Compare(l.Rank, rank) })
		if !shared {
			v.lanes = slices.Insert(v.lanes, i, lane{Standing: standing})
		}
		if !fixed || v.lanes[i].Standing != standing {
			return nil, false
		}
		v.lanes[i].weapons |= weapons.Only(weapons.ID(weapon))
	}
	for i, lane := range v.lanes {
		if lane.LongestWait != link.Never {
			v.expiring |= 1 << i
		}
	}
	return v, true
}

// A VolleyScore is what a World's Record would add up to.
type VolleyScore struct {
	Weapons          []WeaponScore
	Sends, Contended int
}

// A WeaponScore sums one weapon's shots. Waited leaves out the lost ones.
type WeaponScore struct {
	Count  [Lost + 1]int64
	Points weapons.Points
	Waited time.Duration
}

// Volleys plays volleys with no events. Volleys that aim alike, and play one game one
// after another, share their targets. The zero value is ready. It is not safe for concurrent use.
type Volleys struct {
	targets targets
	volley  *Volley
	firings []firing
	// ends is the tick on which the present saucer leaves, or is destroyed. Shots at earlier ones are too late to hit.
	ends Tick

	heads [weapons.Limit]laneHead
	// busy has a bit for each lane that is not empty.
	busy uint64
	// now is when the next command can leave.
	now time.Duration

	scores    [weapons.Limit]WeaponScore
	contended int
}

// A firing is the commands for one saucer.
type firing struct {
	queuedAt  time.Duration
	saucer    int32
	appeared  Tick
	destroyed bool
}

// A laneHead is a lane's oldest commands: those of one firing that still wait. All of its later ones wait too.
type laneHead struct {
	firing  int
	weapons weapons.Set
}

// Play returns a volley's score in a game. It is good until the next call.
func (v *Volleys) Play(volley *Volley, id ID) VolleyScore {
	r := volley.rules
	v.targets.start(volley, id)
	v.volley, v.firings, v.busy, v.now, v.contended = volley, v.firings[:0], 0, 0, 0
	for i, lane := range volley.lanes {
		v.heads[i] = laneHead{weapons: lane.weapons}
	}
	scores := v.scores[:len(r.weapons)]
	clear(scores)

	end := r.Time(r.Ticks())
	for saucer, appears := 0, Tick(0); appears < r.Ticks(); saucer, appears = saucer+1, v.ends+r.respawn {
		target := v.targets.of(saucer)
		v.ends = appears + target.span
		if target.fired > target.span || appears+target.fired >= r.Ticks() {
			continue
		}
		queuedAt := r.Time(appears+target.fired) + r.pipelineDelay
		if v.busy != 0 {
			v.sendBefore(min(queuedAt, end))
		}
		v.firings = append(v.firings, firing{queuedAt: queuedAt, saucer: int32(saucer), appeared: appears})
		v.now, v.busy = max(v.now, queuedAt), 1<<len(volley.lanes)-1
		v.sendBefore(min(r.Time(v.ends+r.respawn), end))
	}
	v.sendBefore(end)

	total := VolleyScore{Weapons: scores, Contended: v.contended}
	for i := range scores {
		count := &scores[i].Count
		sent := count[Sent] + count[Hit] + count[Miss] + count[Beaten]
		count[Queued] = int64(len(v.firings)) - sent - count[Lost]
		scores[i].Points = weapons.Points(count[Hit]) * r.weapons[i].Damage
		total.Sends += int(sent)
	}
	return total
}

// sendBefore sends until the limit, or until the next saucer appears if a kill brings that forward.
func (v *Volleys) sendBefore(limit time.Duration) {
	r := v.volley.rules
	for v.busy != 0 && v.now < limit {
		if v.busy&v.volley.expiring != 0 {
			if v.dropExpired(); v.busy == 0 {
				return
			}
		}
		lane := bits.TrailingZeros64(v.busy)
		head := v.heads[lane]
		f := &v.firings[head.firing]
		weapon := v.targets.firstToJoin(int(f.saucer), head.weapons)
		v.remove(lane, weapon)
		v.contended += int(numeric.OneIf(v.busy != 0))

		score := &v.scores[weapon]
		score.Waited += v.now - f.queuedAt
		explodes := r.NearestTick(v.now+r.link.Latency()) + r.flightTicks[weapon] - 1
		v.now += r.link.Gap()
		switch {
		case explodes >= r.Ticks():
			score.Count[Sent]++
		case f.destroyed:
			score.Count[Beaten]++
		case !v.targets.inReach(int(f.saucer), weapon, explodes-f.appeared):
			score.Count[Miss]++
		default:
			score.Count[Hit]++
			if r.diesOnHit {
				v.ends, f.destroyed = explodes, true
				limit = min(limit, r.Time(v.ends+r.respawn))
			}
		}
	}
}

// remove takes a weapon's command from the head of a lane.
func (v *Volleys) remove(lane int, weapon weapons.ID) {
	head := &v.heads[lane]
	if head.weapons &^= weapons.Only(weapon); head.weapons != 0 {
		return
	}
	head.firing, head.weapons = head.firing+1, v.volley.lanes[lane].weapons
	if head.firing == len(v.firings) {
		v.busy &^= 1 << lane
	}
}

func (v *Volleys) dropExpired() {
	for rest := v.busy & v.volley.expiring; rest != 0; rest &= rest - 1 {
		lane := bits.TrailingZeros64(rest)
		head, longest := &v.heads[lane], v.volley.lanes[lane].LongestWait
		for head.firing < len(v.firings) && v.now-v.firings[head.firing].queuedAt > longest {
			weapon := weapons.ID(bits.TrailingZeros64(uint64(head.weapons)))
			v.scores[weapon].Count[Lost]++
			v.remove(lane, weapon)
		}
	}
}
