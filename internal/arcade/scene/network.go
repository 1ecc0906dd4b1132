package scene

import (
	"fmt"

	"saucerhunt/game"
)

// A namedNetwork is a link to pick in the settings. The figures are round
// numbers of ticks chosen to feel different, and not measurements.
type namedNetwork struct {
	name             string
	latencyMS, gapMS float64
}

// tightUplink is the link on which the order of sending can be felt.
func tightUplink() namedNetwork { return namedNetwork{"Tight uplink", 33, 231} }

func namedNetworks() []namedNetwork {
	return []namedNetwork{
		{"No lag", 0, 0},
		{"Broadband", 33, 33},
		{"The paper's", 66, 99},
		tightUplink(),
		{"Overseas", 198, 33},
		{"Satellite", 594, 33},
	}
}

// networkName returns the name of a link, or "Custom".
func networkName(network game.NetworkConfig) string {
	for _, named := range namedNetworks() {
		if named.is(network) {
			return named.name
		}
	}
	return "Custom"
}

// Describe returns a link's name and figures.
func Describe(network game.NetworkConfig) string {
	return fmt.Sprintf("%s · %s ms latency · %s ms gap · %s",
		networkName(network), Number(network.LatencyMS), Number(network.GapMS), PolicyLabel(network.Policy))
}

// PolicyLabel returns a policy's name as the screens write it.
func PolicyLabel(policy game.PolicyName) string {
	if policy == game.FIFO {
		return "FIFO"
	}
	return string(policy)
}

// on returns the named link with the policy of another.
func (n namedNetwork) on(network game.NetworkConfig) game.NetworkConfig {
	return game.NetworkConfig{LatencyMS: n.latencyMS, GapMS: n.gapMS, Policy: network.Policy}
}

// is reports whether a network is this link, under any policy.
func (n namedNetwork) is(network game.NetworkConfig) bool { return n.on(network) == network }

func withOtherPolicy(network game.NetworkConfig) game.NetworkConfig {
	if network.Policy == game.FIFO {
		network.Policy = game.Priority
	} else {
		network.Policy = game.FIFO
	}
	return network
}

func (a *App) network() game.NetworkConfig { return a.setup.Config.Network }

func (a *App) setNetwork(network game.NetworkConfig) { a.setup = a.setup.on(network) }

// tightButton goes onto the tight uplink or back off it, and then does something more.
func (a *App) tightButton(then func()) Button {
	now := a.network()
	label, next := tightUplink().name, tightUplink().on(now)
	if next == now {
		label, next = "Open uplink", namedNetwork{latencyMS: a.beforeTight.LatencyMS, gapMS: a.beforeTight.GapMS}.on(now)
		if next == now { // the game began on the tight uplink
			next.GapMS = 0
		}
	}
	return Button{Label: label, Hotkey: "T", Help: "On a tight uplink, shots fired together must wait their turn.", press: func() {
		a.beforeTight = now
		a.setNetwork(next)
		then()
	}}
}

// policyButton switches to the other policy, and then does something more.
func (a *App) policyButton(then func()) Button {
	next := withOtherPolicy(a.network())
	return Button{Label: "Use " + PolicyLabel(next.Policy), Hotkey: "F", Help: policyHelp(next.Policy), press: func() {
		a.setNetwork(next)
		then()
	}}
}

func policyHelp(policy game.PolicyName) string {
	if policy == game.FIFO {
		return "FIFO sends waiting shots in the order in which they were fired."
	}
	return "Priority sends first the shot that has most to lose by waiting."
}
