package headless

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
)

// Knowledge is what policies learn of a config before they play it. Each list
// has an entry for each weapon. Only Tuning depends on the network. The JSON
// form is a stored format.
type Knowledge struct {
	// Lines are fitted to all the delays measured, or drawn through two under that model.
	// Like the curves, they leave out what noise could explain.
	Lines []uplink.Line `json:"-"`
	// Curves are for the curve policy.
	Curves []uplink.Curve `json:"curves,omitempty"`
	// Exponentials are for priority under that model.
	Exponentials []uplink.Curve `json:"exponentials,omitempty"`
	// HeavierFirst has the policies that follow curves send the heavier of two
	// like weapons first. Lines need no such rule, since theirs is the steeper.
	HeavierFirst bool    `json:"heavier_first,omitempty"`
	Tuning       *Tuning `json:"tuning,omitempty"`
}

// A Tuning is what the tuned policy has settled on.
type Tuning struct {
	// Follows names another policy, if nothing that was tried beat it.
	Follows game.PolicyName `json:"follows,omitempty"`
	// Order lists the flows, the first to be sent first.
	Order []uplink.Flow `json:"order,omitempty"`
	// Limits has each flow's longest wait, as uplink.Expiring takes it, or is empty if none has one.
	Limits []time.Duration `json:"limits_ns,omitempty"`
}

// Policy returns the config's policy, or an error if the knowledge lacks what that needs.
func (k Knowledge) Policy(config Config) (uplink.Policy, error) {
	lacking := errors.New("what its policy had learned is missing, or is of other weapons")
	weapons := len(config.Weapons)
	switch name := config.Network.Policy; {
	case name == game.Priority && config.Calibration.Model == Exponential:
		if !areCurves(k.Exponentials, weapons) {
			return nil, lacking
		}
		return k.withHeavierFirst(uplink.Steepest(forecastOf(config, k.Exponentials)), heavierTwins(config)), nil
	case name == game.Priority:
		if len(k.Lines) != weapons {
			return nil, lacking
		}
		return uplink.Priority(k.allLines(config)), nil
	case name == game.Strict, name == game.Batch:
		return uplink.Strict(ranksOf(config)), nil
	case name == game.Accumulator:
		return uplink.Accumulator(ranksOf(config), numeric.FromMillis(config.Game.TickMS)), nil
	case name == game.Curve:
		if !areCurves(k.Curves, weapons) {
			return nil, lacking
		}
		return k.withHeavierFirst(uplink.BestOrder(forecastOf(config, k.Curves)), betterWeapons(config)), nil
	case name == game.FIFO:
		return uplink.FIFO(), nil
	case name != game.Tuned:
		return nil, fmt.Errorf("there is no policy named %q", name)
	case k.Tuning == nil || !k.Tuning.fits(weapons+len(config.Flows)):
		return nil, lacking
	case k.Tuning.Follows != "":
		config.Network.Policy = k.Tuning.Follows
		return k.Policy(config)
	}
	return k.Tuning.policy(weapons + len(config.Flows)), nil
}

func (k Knowledge) withHeavierFirst(policy uplink.Policy, heavier [][]uplink.Flow) uplink.Policy {
	if !k.HeavierFirst || len(slices.Concat(heavier...)) == 0 {
		return policy
	}
	return uplink.Yielding(policy, heavier)
}

// Needed returns only as much of the knowledge as the config's policy uses, and the lines.
func (k Knowledge) Needed(config Config) Knowledge {
	needed, name := Knowledge{Lines: k.Lines}, config.Network.Policy
	if name == game.Tuned && k.Tuning != nil {
		needed.Tuning, name = k.Tuning, k.Tuning.Follows
	}
	if name == game.Curve {
		needed.Curves = k.Curves
	}
	if name == game.Priority {
		needed.Exponentials = k.Exponentials
	}
	needed.HeavierFirst = k.HeavierFirst && (needed.Curves != nil || needed.Exponentials != nil)
	return needed
}

// areCurves also guards against a damaged file.
func areCurves(curves []uplink.Curve, want int) bool {
	const largest = 1 << 60
	return len(curves) == want && !slices.ContainsFunc(curves, func(curve uplink.Curve) bool {
		return !slices.IsSortedFunc(curve, func(a, b uplink.Point) int { return cmp.Compare(a.Delay, b.Delay) }) ||
			slices.ContainsFunc(curve, func(p uplink.Point) bool {
				return p.Delay < 0 || p.Delay > largest || p.Impact < 0 || p.Impact > largest
			})
	})
}

// orderings are the policies that tuned may follow, the simplest first.
func orderings() []game.PolicyName {
	return []game.PolicyName{game.FIFO, game.Priority, game.Strict, game.Accumulator, game.Curve}
}

// fits reports whether the tuning follows another ordering, or orders each of so many flows once.
func (t *Tuning) fits(flows int) bool {
	if t.Follows != "" {
		return slices.Contains(orderings(), t.Follows)
	}
	for flow := range flows {
		if !slices.Contains(t.Order, uplink.Flow(flow)) {
			return false
		}
	}
	return len(t.Order) == flows
}

func (t *Tuning) policy(flows int) uplink.Policy {
	ranks := make([]int64, flows)
	for flow := range ranks {
		ranks[flow] = -int64(slices.Index(t.Order, uplink.Flow(flow)))
	}
	if !slices.ContainsFunc(t.Limits, func(limit time.Duration) bool { return limit != noLimit }) {
		return uplink.Strict(ranks)
	}
	return uplink.Expiring(uplink.Strict(ranks), t.Limits)
}

func (k Knowledge) allLines(config Config) []uplink.Line {
	lines := slices.Clone(k.Lines)
	for _, flow := range config.Flows {
		lines = append(lines, flow.Line())
	}
	return lines
}

// ranksOf is in thousandths.
func ranksOf(config Config) []int64 {
	var ranks []int64
	for _, weapon := range config.Weapons {
		ranks = append(ranks, int64(math.Round(1000*cmp.Or(weapon.Rank, weapon.Damage))))
	}
	for _, flow := range config.Flows {
		ranks = append(ranks, int64(math.Round(1000*flow.Rank)))
	}
	return ranks
}

func forecastOf(config Config, weapons []uplink.Curve) uplink.Forecast {
	forecast := uplink.Forecast{Latency: numeric.FromMillis(config.Network.Effective().LatencyMS), Spacing: config.Network.Spacing()}
	for _, curve := range weapons {
		// For a player who allows for the latency, the harm starts only after it.
		if config.Player.LeadLatency {
			curve = slices.Clone(curve)
			for i := range curve {
				curve[i].Delay += forecast.Latency
			}
		}
		forecast.Curves = append(forecast.Curves, curve)
	}
	for _, flow := range config.Flows {
		forecast.Curves = append(forecast.Curves, flow.Line().Curve())
	}
	return forecast
}
