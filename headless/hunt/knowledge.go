package hunt

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
)

// Knowledge is what policies learn of a config before they play it. Each list
// has an entry for each weapon. Only the LinkKnowledge depends on the network.
// The JSON form is a stored format.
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
	HeavierFirst bool `json:"heavier_first,omitempty"`
	LinkKnowledge

	// otherPlayer means that the player is not the config's, so that lookahead cannot say what it will fire.
	otherPlayer bool
	// futures, if set, spares lookahead working them out again for each config of one saucer.
	futures *futures
}

// LinkKnowledge is what a config's own policy learns by playing on the config's own network.
type LinkKnowledge struct {
	Tuning *Tuning `json:"tuning,omitempty"`
	Prices Prices  `json:"prices,omitzero"`
}

var errLacking = errors.New("what its policy had learned is missing, or is of other weapons")

// Policy returns the config's policy, or an error if the knowledge lacks what that needs.
func (k Knowledge) Policy(config Config) (uplink.Policy, error) {
	row := config.policy()
	if row.build == nil {
		return nil, fmt.Errorf("there is no policy named %q", config.Network.Policy)
	}
	return row.build(config, k)
}

func (k Knowledge) withHeavierFirst(policy uplink.Policy, heavier [][]uplink.Flow) uplink.Policy {
	if !k.HeavierFirst || len(slices.Concat(heavier...)) == 0 {
		return policy
	}
	return uplink.Yielding(policy, heavier)
}

// Needed returns only as much of the knowledge as the config's policy uses, and the lines.
func (k Knowledge) Needed(config Config) Knowledge {
	needed, learns := Knowledge{Lines: k.Lines}, config.policy().learns
	if config.policy().learnsPrices {
		needed.Prices = k.Prices
	}
	if learns == learnsTuning && k.Tuning != nil {
		needed.Tuning, learns = k.Tuning, PolicyNamed(k.Tuning.Follows).learns
	}
	if learns == learnsCurves {
		needed.Curves = k.Curves
	}
	if learns == learnsLines {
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

func (k Knowledge) allLines(config Config) []uplink.Line {
	lines := slices.Clone(k.Lines)
	for _, flow := range config.Flows {
		lines = append(lines, flow.Line())
	}
	return lines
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
		forecast.Curves = append(forecast.Curves, flow.Curve())
	}
	return forecast
}
