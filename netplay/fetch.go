package netplay

import (
	"context"
	"fmt"
	"time"

	"saucerhunt/netplay/internal/protocol"
)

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
	retry, giveUp := time.NewTicker(protocol.RetryEvery), time.NewTimer(handshakeTime)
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
	return ParseMenu(string(f.text))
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
