package netplay

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/millis"
	"saucerhunt/netplay/internal/protocol"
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
}

// Default returns the choice of a game as it is offered.
func (m Menu) Default(index int) Choice {
	return Choice{index, m.Games[index].Netplay.Compensation, m.Games[index].Latency()}
}

// Open reports whether players may choose anything but the first game as it is offered.
func (m Menu) Open() bool { return m.Games[0].Netplay.PlayersChoose }

// Resolve returns the game of a choice, or says why it is not on offer.
func (m Menu) Resolve(c Choice) (Game, error) {
	switch {
	case c.Game < 0 || c.Game >= len(m.Games) || !slices.Contains(c.Compensation.Choices(), string(c.Compensation)):
		return Game{}, errors.New("the server has no such game")
	case !m.Open() && c != m.Default(0):
		return Game{}, errors.New("this server does not let players choose the game, the compensation or the latency")
	case c.Latency < 0 || c.Latency > MaxLatency:
		return Game{}, fmt.Errorf("the server holds a latency of 0 to %v ms", millis.Of(MaxLatency))
	}
	g := m.Games[c.Game]
	if g.Netplay.Compensation = c.Compensation; c.Latency != g.Latency() {
		g.Network = withLatency(g.Network, millis.Of(c.Latency))
	}
	return g, nil
}

const menuLimit = 1 << 20

// FetchMenu asks a server what it offers, on a connection of its own.
func FetchMenu(ctx context.Context, dial Dialer) (Menu, error) {
	conn, err := dial(ctx)
	if err != nil {
		return Menu{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	answers, read := make(chan protocol.Message), make(chan struct{})
	go func() {
		defer close(read)
		stop(eachPacket(conn, func(packet []byte) {
			if _, m, err := new(protocol.Codec).Decode(packet); err == nil {
				select {
				case answers <- m:
				case <-ctx.Done():
				}
			}
		}))
	}()
	defer func() {
		stop(nil)
		conn.Close()
		<-read
	}()

	f := fetch{question: &protocol.Hello{Version: protocol.Version}}
	retry, giveUp := time.NewTicker(2*protocol.RetryEvery), time.NewTimer(handshakeTime)
	defer retry.Stop()
	for ask := true; f.question != nil; {
		if ask {
			conn.Send(new(protocol.Codec).Encode(f.key, f.question))
		}
		select {
		case <-ctx.Done():
			return Menu{}, context.Cause(ctx)
		case <-giveUp.C:
			return Menu{}, errNoAnswer
		case <-retry.C:
			ask = true
		case m := <-answers:
			if ask, err = f.hear(m); err != nil {
				return Menu{}, err
			} else if ask {
				giveUp.Reset(handshakeTime)
			}
		}
	}
	return parseMenu(string(f.text))
}

// A fetch is a menu on its way. Its question is nil once the text is whole.
type fetch struct {
	key      protocol.Key
	question protocol.Message
	text     []byte
}

// hear reports whether the message answers the question.
func (f *fetch) hear(m protocol.Message) (bool, error) {
	_, greeting := f.question.(*protocol.Hello)
	switch m := m.(type) {
	case *protocol.OtherVersion:
		return false, otherVersion(m)
	case *protocol.Challenge:
		if greeting {
			f.key, f.question = m.Key, &protocol.Ask{}
		}
		return greeting, nil
	case *protocol.Part:
		if m.Total > menuLimit {
			return false, fmt.Errorf("the server's menu is larger than the limit of %d KiB", menuLimit>>10)
		}
		if greeting || m.Offset != len(f.text) || m.Text == "" {
			return false, nil
		}
		if f.text, f.question = append(f.text, m.Text...), nil; len(f.text) < m.Total {
			f.question = &protocol.Ask{Offset: len(f.text)}
		}
		return true, nil
	default:
		return false, nil
	}
}

func parseMenu(text string) (Menu, error) {
	var games []Game
	if err := json.Unmarshal([]byte(text), &games); err != nil {
		return Menu{}, fmt.Errorf("the server offers a game that this program cannot play (%w); upgrade saucerhunt", err)
	}
	if len(games) == 0 {
		return Menu{}, errors.New("the server offers no game")
	}
	return menuOf(games, text), nil
}
