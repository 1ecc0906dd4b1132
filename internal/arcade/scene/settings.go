package scene

import (
	"fmt"
	"math"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/arcade/profile"
)

// Settings is the screen for network, sound and display.
type Settings struct {
	Menu
	app *App
}

func (a *App) showSettings() { a.Screen = &Settings{app: a} }

// Name implements Screen.
func (*Settings) Name() string { return "Settings" }

// Buttons implements Screen.
func (s *Settings) Buttons() []Button {
	a := s.app
	network := a.network()
	link := func(edit func(n *game.NetworkConfig, step int)) func(int) {
		return func(step int) {
			edit(&network, step)
			a.setNetwork(network)
			if !a.options.OwnNetwork {
				a.change(func(s *profile.Settings) { s.Network = new(profile.Network(network)) })
			}
		}
	}
	toggle := func(label, help string, value *bool) Button {
		return Button{Label: label, Help: help, Value: map[bool]string{false: "Off", true: "On"}[*value], adjust: func(int) {
			a.change(func(*profile.Settings) { *value = !*value })
		}}
	}
	return arranged(Rect{250, 96, 460, 380}, 1,
		Button{
			Label: "Network", Value: networkName(network), Help: "Each network has its own high scores.",
			adjust: link(func(n *game.NetworkConfig, step int) { *n = nextNamed(*n, step) }),
		},
		Button{
			Label: "Latency", Value: Number(network.LatencyMS) + " ms", Help: "The round trip. Every shot leaves this late.",
			adjust: link(func(n *game.NetworkConfig, step int) { n.LatencyMS = stepped(n.LatencyMS, step) }),
		},
		Button{
			Label: "Gap", Value: Number(network.GapMS) + " ms", Help: "The least time between two sends. Shots fired together must queue.",
			adjust: link(func(n *game.NetworkConfig, step int) { n.GapMS = stepped(n.GapMS, step) }),
		},
		Button{
			Label: "Policy", Value: PolicyLabel(network.Policy), Help: policyHelp(network.Policy),
			adjust: link(func(n *game.NetworkConfig, _ int) { *n = withOtherPolicy(*n) }),
		},
		Button{Label: "Volume", Value: fmt.Sprintf("%d%%", 100*a.Settings.Volume/profile.MaxVolume), adjust: func(step int) {
			a.change(func(s *profile.Settings) { s.Volume = min(max(s.Volume+step, 0), profile.MaxVolume) })
		}},
		toggle("Full screen", "F11 does this on any screen.", &a.Settings.FullScreen),
		toggle("Reduced flashing", "No flashes, blinking or shaking, and softer blasts.", &a.Settings.ReducedFlashing),
		Button{Label: "Keys", Hotkey: "K", Help: "Choose the key for each weapon.", press: func() { a.Screen = &Keys{app: a} }},
		Button{Label: "Back", Hotkey: Escape, press: a.showTitle},
	)
}

func (s *Settings) update(in Input, _ time.Duration) {
	s.handle(s.app, s.Buttons(), in, s.app.showTitle)
}

func nextNamed(network game.NetworkConfig, step int) game.NetworkConfig {
	named := namedNetworks()
	i := slices.IndexFunc(named, func(n namedNetwork) bool { return n.is(network) })
	if i < 0 && step < 0 {
		i = 0
	}
	return named[(i+step+len(named))%len(named)].on(network)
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
