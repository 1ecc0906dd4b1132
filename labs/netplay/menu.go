package netplay

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/uplink/link"
)

// A Menu is the games that a server offers. It never changes.
type Menu struct {
	// Games has one or more. The first is the server's own choice.
	Games  []Game
	text   string
	digest uint64
}

// NewMenu returns the menu of the games.
func NewMenu(first Game, others ...Game) Menu {
	games := append([]Game{first}, others...)
	text, _ := json.Marshal(games) // it holds only text and whole numbers
	return menuOf(games, string(text))
}

func menuOf(games []Game, text string) Menu {
	sum := sha256.Sum256([]byte(text))
	return Menu{games, text, binary.BigEndian.Uint64(sum[:])}
}

// Text returns the menu as it is sent.
func (m Menu) Text() string { return m.text }

// Digest identifies the menu.
func (m Menu) Digest() uint64 { return m.digest }

// A Choice is a game of a menu, and how to play it.
type Choice struct {
	Game         int
	Compensation game.Compensation
	// Latency is the round trip for the server to hold.
	Latency time.Duration
	// OnClick has the game wait for Client.Start, in place of a countdown.
	OnClick bool
}

// Default returns the choice of a game as it is offered.
func (m Menu) Default(index int) Choice {
	return Choice{Game: index, Compensation: m.Games[index].Netplay.Compensation, Latency: m.Games[index].Latency()}
}

// Open reports whether players may choose anything but the first game as it is offered.
func (m Menu) Open() bool { return m.Games[0].Netplay.PlayersChoose }

// Resolve returns the game of a choice, or says why it is not on offer.
func (m Menu) Resolve(c Choice) (Game, error) {
	c.OnClick = false // any game may begin either way
	switch {
	case c.Game < 0 || c.Game >= len(m.Games) || !slices.Contains(c.Compensation.Choices(), string(c.Compensation)):
		return Game{}, errors.New("the server has no such game")
	case !m.Open() && c != m.Default(0):
		return Game{}, errors.New("this server does not let players choose the game, the compensation or the latency")
	case c.Latency < 0 || c.Latency > protocol.MaxLatency:
		return Game{}, fmt.Errorf("the server holds a latency of 0 to %v ms", numeric.Millis(protocol.MaxLatency))
	}
	g := m.Games[c.Game]
	g.Netplay.Compensation = c.Compensation
	if c.Latency != g.Latency() {
		g.Network = withLatency(g.Network, numeric.Millis(c.Latency))
	}
	return g, nil
}

// ParseMenu reads the Text of a menu.
func ParseMenu(text string) (Menu, error) {
	var games []Game
	if err := json.Unmarshal([]byte(text), &games); err != nil {
		return Menu{}, fmt.Errorf("the server offers a game that this program cannot play (%w); upgrade saucerhunt", err)
	}
	if len(games) == 0 {
		return Menu{}, errors.New("the server offers no game")
	}
	return menuOf(games, text), nil
}

// withLatency returns the network with a fixed round trip, in place of its typical link or its trace of round trips.
func withLatency(network game.NetworkConfig, ms float64) game.NetworkConfig {
	effective := network.Effective()
	network.LatencyMS = ms
	network.JitterMS = effective.JitterMS
	network.Loss = effective.Loss
	network.Link = link.Custom
	if network.TracedLatency() {
		network.Trace, network.Recording = "", nil
	}
	return network
}
