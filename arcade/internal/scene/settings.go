package scene

import (
	"fmt"
	"math"
	"slices"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/uplink/link"
)

// settingsScreen is the screen for network, sound and display.
type settingsScreen struct {
	buttonMenu
	app *App
}

func (a *App) showSettings() { a.Screen = &settingsScreen{app: a} }

// Name implements Screen.
func (*settingsScreen) Name() string { return "Settings" }

// Buttons implements Screen.
func (s *settingsScreen) Buttons() []Button {
	a := s.app
	network := a.network()
	onNetwork := func(edit func(n *game.NetworkConfig, step int)) func(int) {
		return func(step int) {
			edit(&network, step)
			a.setNetwork(network)
			if !a.options.OwnNetwork {
				a.changeSettings(func(s *profile.Settings) { s.Network = new(profile.NetworkOf(network)) })
			}
		}
	}
	toggle := func(label, help string, value *bool) Button {
		return Button{Label: label, Help: help, Value: onOrOff(*value), adjust: func(int) {
			a.changeSettings(func(*profile.Settings) { *value = !*value })
		}}
	}
	latency := Button{
		Label: "Latency", Value: FormatNumber(a.setup.Network.LatencyMS) + " ms", Help: "The round trip. Every shot leaves this late.",
		adjust: onNetwork(func(n *game.NetworkConfig, step int) {
			n.LatencyMS, n.Link = stepped(a.setup.Network.LatencyMS, step), link.Custom
		}),
	}
	if network.TracedLatency() {
		latency.Help, latency.adjust = "The trace sets the round trip. This is its median.", func(int) {}
	}
	buttons := []Button{
		{
			Label: "Network", Value: networkName(network), Help: "The classic game's. Each network has its own high scores.",
			adjust: onNetwork(func(n *game.NetworkConfig, step int) { *n = nextNamed(*n, step) }),
		},
		latency,
		{
			Label: "Gap", Value: FormatNumber(network.GapMS) + " ms", Help: "The least time between two sends. Shots fired together must queue.",
			adjust: onNetwork(func(n *game.NetworkConfig, step int) { n.GapMS = stepped(n.GapMS, step) }),
		},
		{
			Label: "Policy", Value: PolicyLabel(network.Policy), Help: hunt.PolicyNamed(network.Policy).Help,
			adjust: onNetwork(func(n *game.NetworkConfig, step int) { n.Policy = nextChoice(n.Policy, hunt.PolicyNames(), step) }),
		},
		{Label: "Volume", Value: fmt.Sprintf("%d%%", 100*a.Settings.Volume/profile.MaxVolume), adjust: func(step int) {
			a.changeSettings(func(s *profile.Settings) { s.Volume = min(max(s.Volume+step, 0), profile.MaxVolume) })
		}},
	}
	if !a.NoFullScreen {
		help := prose.Either(a.NoF11 || a.Device != Keyboard, "", "F11 does this on any screen.")
		buttons = append(buttons, toggle("Full screen", help, &a.Settings.FullScreen))
	}
	return a.Page.Form().arrange(append(buttons,
		toggle("Reduced flashing", "No flashes, blinking or shaking, and softer blasts.", &a.Settings.ReducedFlashing),
		Button{Label: "Keys", Hotkey: "K", Help: "Choose the key for each weapon.", press: func() { a.Screen = &keysScreen{app: a} }},
		Button{Label: "Back", Hotkey: keyEscape, press: a.showTitle},
	))
}

func (s *settingsScreen) update(in Input, _ time.Duration) {
	s.handle(s.app, s.Buttons(), in, s.app.showTitle)
}

// nextNamed steps through the named networks and then the typical links, which get a gap of one tick.
// A network with a trace skips the typical links.
func nextNamed(network game.NetworkConfig, step int) game.NetworkConfig {
	var choices []game.NetworkConfig
	for _, named := range namedNetworks() {
		choices = append(choices, named.applyTo(network))
	}
	if network.Trace == "" {
		for _, link := range link.TypicalLinks() {
			typical := network
			typical.Link, typical.GapMS = link.Name, 33
			choices = append(choices, typical)
		}
	}
	i := slices.IndexFunc(choices, func(choice game.NetworkConfig) bool {
		return choice == network || (choice.Link.Typical() && choice.Link == network.Link)
	})
	if i < 0 && step < 0 {
		i = 0
	}
	return choices[lists.Around(i, step, len(choices))]
}

func nextChoice[C ~string](choice C, names []string, step int) C {
	return C(names[lists.Around(slices.Index(names, string(choice)), step, len(names))])
}

// stepped moves a time to the next whole 33 ms tick, up to about a second.
func stepped(ms float64, step int) float64 {
	const tickMS, mostTicks = 33, 30
	ticks := math.Floor(ms/tickMS) + 1
	if step < 0 {
		ticks = math.Ceil(ms/tickMS) - 1
	}
	if step > 0 && ms > tickMS*mostTicks {
		return ms
	}
	return tickMS * min(max(ticks, 0), mostTicks)
}
