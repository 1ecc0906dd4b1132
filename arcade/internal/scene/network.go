package scene

import (
	"fmt"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/uplink/link"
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
	if network.Trace != "" {
		return "Recorded"
	}
	if network.Link.Typical() {
		return "Typical " + string(network.Link)
	}
	for _, named := range namedNetworks() {
		if named.matches(network) {
			return named.name
		}
	}
	return "Custom"
}

// DescribeNetwork returns a link's name and figures.
func DescribeNetwork(network game.NetworkConfig) string {
	return fmt.Sprintf("%s · %s · %s · %s", networkName(network), DescribeWire(network), DescribeGap(network), PolicyLabel(network.Policy))
}

// DescribeWire returns a link's latency, and its jitter and loss if it has any.
func DescribeWire(config game.NetworkConfig) string {
	network := config.Effective()
	text := FormatNumber(network.LatencyMS)
	if network.JitterMS > 0 {
		text += " ± " + FormatNumber(network.JitterMS)
	}
	text += " ms latency"
	if loss := 1 - (1-network.Loss)*(1-network.BurstLoss); loss > 0 {
		text += " · " + FormatNumber(100*loss) + "% loss"
	}
	return text
}

// DescribeGap returns what limits a link's packets.
func DescribeGap(network game.NetworkConfig) string {
	if network.BitrateKbps > 0 {
		return FormatNumber(network.BitrateKbps) + " kbit/s"
	}
	return FormatNumber(network.GapMS) + " ms gap"
}

// PolicyLabel returns a policy's name as the screens write it.
func PolicyLabel(policy game.PolicyName) string {
	if policy == game.FIFO {
		return "FIFO"
	}
	return string(policy)
}

// applyTo returns the network with this link's latency and gap. Its other settings stay.
func (n namedNetwork) applyTo(network game.NetworkConfig) game.NetworkConfig {
	network.LatencyMS, network.GapMS, network.Link = n.latencyMS, n.gapMS, link.Custom
	return network
}

// matches reports whether a network is this link, under any policy.
func (n namedNetwork) matches(network game.NetworkConfig) bool {
	return network.LatencyMS == n.latencyMS && network.GapMS == n.gapMS && !network.Link.Typical()
}

// withOtherPolicy switches from FIFO to the last other policy that was chosen, and from any other policy to FIFO.
func (a *App) withOtherPolicy(network game.NetworkConfig) game.NetworkConfig {
	if network.Policy == game.FIFO {
		network.Policy = a.otherPolicy
	} else {
		network.Policy = game.FIFO
	}
	return network
}

func (a *App) network() game.NetworkConfig { return a.setup.Config.Network }

func (a *App) setNetwork(network game.NetworkConfig) {
	a.setup = a.setup.withNetwork(network)
	if network.Policy != game.FIFO {
		a.otherPolicy = network.Policy
	}
}

// tightButton switches to the tight uplink or back, and then calls then.
func (a *App) tightButton(then func()) Button {
	now := a.network()
	label, next := tightUplink().name, tightUplink().applyTo(now)
	if tightUplink().matches(now) {
		label = "Open uplink"
		next.LatencyMS = a.networkBeforeTight.LatencyMS
		next.GapMS = a.networkBeforeTight.GapMS
		next.Link = a.networkBeforeTight.Link
		if tightUplink().matches(next) { // the game began on the tight uplink
			next.GapMS = 0
		}
	}
	return Button{Label: label, Hotkey: "T", Help: "On a tight uplink, shots fired together must wait their turn.", press: func() {
		a.networkBeforeTight = now
		a.setNetwork(next)
		then()
	}}
}

// policyButton switches to the other policy, and then calls then.
func (a *App) policyButton(then func()) Button {
	next := a.withOtherPolicy(a.network())
	return Button{Label: "Use " + PolicyLabel(next.Policy), Hotkey: "F", Help: hunt.PolicyNamed(next.Policy).Help, press: func() {
		a.setNetwork(next)
		then()
	}}
}
