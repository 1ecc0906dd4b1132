package netplay

import (
	"context"
	"sync"
	"time"

	"saucerhunt/uplink/link"
)

// A Session runs a Client in real time, on a connection of its own. It is safe for concurrent use.
type Session struct {
	mutex  sync.Mutex
	client *Client
	conn   Conn // nil until it is made
	epoch  time.Time
	timer  *time.Timer

	stop context.CancelFunc
	done chan struct{}
}

// Start joins a game in the background. Follow it with Close.
func Start(ctx context.Context, dial Dialer, menu Menu, choice Choice) (*Session, error) {
	s := &Session{done: make(chan struct{})}
	var err error
	if s.client, err = NewClient(menu, choice, func(packet []byte) { s.conn.Send(packet) }); err != nil {
		return nil, err
	}
	ctx, s.stop = context.WithCancel(ctx)
	go s.run(ctx, dial)
	return s, nil
}

func (s *Session) run(ctx context.Context, dial Dialer) {
	defer close(s.done)
	conn, err := dial(ctx)
	if err == nil {
		s.mutex.Lock()
		s.conn = conn
		s.epoch = time.Now()
		s.timer = time.AfterFunc(0, func() { s.Do(func(*Client, time.Duration) {}) })
		s.mutex.Unlock()
		closed := make(chan struct{})
		context.AfterFunc(ctx, func() {
			s.Do(func(c *Client, _ time.Duration) { c.Leave() })
			conn.Close()
			close(closed)
		})
		defer func() {
			s.stop()
			<-closed
		}()
		err = eachPacket(conn, func(packet []byte) { s.Do(func(c *Client, now time.Duration) { c.Receive(now, packet) }) })
	}
	s.Do(func(c *Client, _ time.Duration) { c.fail(err) })
}

// Do calls use with the client and its time, and then sends what is due. The client must not be kept.
func (s *Session) Do(use func(c *Client, now time.Duration)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.conn == nil {
		use(s.client, 0)
		return
	}
	now := time.Since(s.epoch)
	use(s.client, now)
	s.client.Advance(now)
	if due := s.client.Due(); due == link.Never {
		s.timer.Stop()
		s.stop()
	} else {
		s.timer.Reset(due - now)
	}
}

// Leave ends the game if it is under way, and does not wait.
func (s *Session) Leave() { s.stop() }

// Done is closed once the game has ended and the connection is closed.
func (s *Session) Done() <-chan struct{} { return s.done }

// Close leaves, and waits until it is Done.
func (s *Session) Close() {
	s.Leave()
	<-s.done
}
