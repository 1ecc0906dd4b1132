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
	f := menuDownload{pending: &protocol.Hello{Version: protocol.Version}}
	if err := runExchange(ctx, conn, &f); err != nil {
		return Menu{}, err
	}
	return ParseMenu(string(f.text))
}

// An exchange is a series of requests to a server, each sent once the one before is answered.
type exchange interface {
	// request returns the current request, or nil after the last.
	request() (protocol.Key, protocol.Message)
	// receive reports whether the message answers the current request.
	receive(protocol.Message) (bool, error)
}

// runExchange resends each request until it is answered, and then closes the connection.
func runExchange(ctx context.Context, conn Conn, c exchange) error {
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
		key, question := c.request()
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
			answered, err := c.receive(m)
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

// A menuDownload is the exchange that downloads a menu, part by part. Its pending request is nil once the text is complete.
type menuDownload struct {
	key     protocol.Key
	pending protocol.Message
	text    []byte
}

func (f *menuDownload) request() (protocol.Key, protocol.Message) { return f.key, f.pending }

func (f *menuDownload) receive(m protocol.Message) (bool, error) {
	_, saidHello := f.pending.(*protocol.Hello)
	switch m := m.(type) {
	case *protocol.OtherVersion:
		return false, otherVersion(m)
	case *protocol.Challenge:
		if saidHello {
			f.key, f.pending = m.Key, &protocol.Ask{}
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
		f.pending = nil
		if len(f.text) < m.Total {
			f.pending = &protocol.Ask{Offset: len(f.text)}
		}
		return true, nil
	default:
		return false, nil
	}
}
