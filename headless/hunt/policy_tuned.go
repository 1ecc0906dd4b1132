package hunt

import (
	"math"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/uplink"
)

// A Tuning is what the tuned policy has settled on.
type Tuning struct {
	// Follows names another policy, if nothing that was tried beat it.
	Follows game.PolicyName `json:"follows,omitempty"`
	// Order lists the flows, the first to be sent first.
	Order []uplink.Flow `json:"order,omitempty"`
	// Limits has each flow's longest wait, as uplink.Expiring takes it, or is empty if none has one.
	Limits []time.Duration `json:"limits_ns,omitempty"`
	// DropsAtOnce is set in all that is learned. Replays without it were played under the rule of dropsInTurn.
	DropsAtOnce bool `json:"drops_at_once,omitempty"`
}

// These limits are no waits.
const (
	NoLimit   time.Duration = math.MaxInt64
	NeverSend time.Duration = -1
)

func buildTuned(config Config, k Knowledge) (uplink.Policy, error) {
	t, flows := k.Tuning, len(config.Weapons)+len(config.Flows)
	if t == nil || !t.fits(flows) {
		return nil, errLacking
	}
	if t.Follows != "" {
		config.Network.Policy = t.Follows
		return k.Policy(config)
	}
	ranks := make([]int64, flows)
	for flow := range ranks {
		ranks[flow] = -int64(slices.Index(t.Order, uplink.Flow(flow)))
	}
	if !slices.ContainsFunc(t.Limits, func(limit time.Duration) bool { return limit != NoLimit }) {
		return uplink.Strict(ranks), nil
	}
	if !t.DropsAtOnce {
		return dropsInTurn{uplink.Strict(ranks), t.Limits}, nil
	}
	return uplink.Expiring(uplink.Strict(ranks), t.Limits), nil
}

// dropsInTurn drops a command that has waited too long only when its turn comes. Stored replays need it.
type dropsInTurn struct {
	order  uplink.Policy
	limits []time.Duration
}

func (p dropsInTurn) Choose(backlog uplink.Backlog) uplink.Choice {
	choice := p.order.Choose(backlog)
	ticket := &backlog.Waiting[choice.Index]
	choice.Drop = int(ticket.Flow) < len(p.limits) && ticket.Age(backlog.Now) > p.limits[ticket.Flow]
	return choice
}

// fits reports whether the tuning follows a rival, or orders each of so many flows once.
func (t *Tuning) fits(flows int) bool {
	if t.Follows != "" {
		return PolicyNamed(t.Follows).rival
	}
	for flow := range flows {
		if !slices.Contains(t.Order, uplink.Flow(flow)) {
			return false
		}
	}
	return len(t.Order) == flows
}
