package netplay

import (
	"context"
	"fmt"
	"time"

	"saucerhunt/labs/netplay/internal/protocol"
)

const menuLimit = 1 << 20

// FetchMenu asks a server what it offers, on a connection of its own.
func FetchMenu(ctx context.Context, dial Dialer) (Menu, error) {
	conn, err := dial(ctx)
	if err != nil {
		return Menu{}, err
	}
	f := fetch{question: &protocol.Hello{Version: protocol.Version}}
	if err := converse(ctx, conn, &f); err != nil {
		return Menu{}, err
	}
	return ParseMenu(string(f.text))
}

// A conversation is a series of questions for a server.
type conversation interface {
	// ask returns the present question, or nil after the last.
	ask() (protocol.Key, protocol.Message)
	// hear reports whether the message answers it.
	hear(protocol.Message) (bool, error)
}

// converse repeats each question until it is answered, and closes the connection.
func converse(ctx context.Context, conn Conn, c conversation) error {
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

	retry, giveUp := time.NewTicker(protocol.RetryEvery), time.NewTimer(handshakeTime)
	defer retry.Stop()
	for sendNow := true; ; {
		key, question := c.ask()
		if question == nil {
			return nil
		}
		if sendNow {
			conn.Send(new(protocol.Codec).Encode(key, question))
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-giveUp.C:
			return errNoAnswer
		case <-retry.C:
			sendNow = true
		case m := <-answers:
			answered, err := c.hear(m)
			if err != nil {
				return err
			}
			if answered {
				giveUp.Reset(handshakeTime)
			}
			sendNow = answered
		}
	}
}

// A fetch is a menu on its way. Its question is nil once the text is whole.
type fetch struct {
	key      protocol.Key
	question protocol.Message
	text     []byte
}

func (f *fetch) ask() (protocol.Key, protocol.Message) { return f.key, f.question }

func (f *fetch) hear(m protocol.Message) (bool, error) {
	_, saidHello := f.question.(*protocol.Hello)
	switch m := m.(type) {
	case *protocol.OtherVersion:
		return false, otherVersion(m)
	case *protocol.Challenge:
		if saidHello {
			f.key, f.question = m.Key, &protocol.Ask{}
		}
		return saidHello, nil
	case *protocol.Part:
		if m.Total > menuLimit {
			return false, fmt.Errorf("the server's menu is larger than the limit of %d KiB", menuLimit>>10)
		}
		if saidHello || m.Offset != len(f.text) || m.Text == "" {
			return false, nil
		}
		f.text = append(f.text, m.Text...)
		f.question = nil
		if len(f.text) < m.Total {
			f.question = &protocol.Ask{Offset: len(f.text)}
		}
		return true, nil
	default:
		return false, nil
	}
}
