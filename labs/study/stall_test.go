package study

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
)

// A gatedConn holds back what it receives while its gate is shut.
type gatedConn struct {
	netplay.Conn
	shut *atomic.Bool
}

func (c gatedConn) Receive() ([]byte, error) {
	packet, err := c.Conn.Receive()
	for c.shut.Load() {
		time.Sleep(10 * time.Millisecond)
	}
	return packet, err
}

// playStalled plays a trial whose connection stalls for so long from its first second, and returns what the server says at its end.
func (v *visitor) playStalled(length time.Duration) error {
	query, menu, dial, err := v.begin()
	testkit.Succeed(err)
	var shut atomic.Bool
	session := testkit.Must(netplay.Start(v.ctx, func(ctx context.Context) (netplay.Conn, error) {
		conn, err := dial(ctx)
		return gatedConn{conn, &shut}, err
	}, menu, menu.Default(0)))
	for phase := netplay.Connecting; phase < netplay.Playing; time.Sleep(20 * time.Millisecond) {
		session.Do(func(c *netplay.Client, now time.Duration) { phase = c.Status(now).Phase })
	}
	shut.Store(true)
	time.Sleep(length)
	shut.Store(false)
	<-session.Done()
	return v.end(query, smooth())
}

func TestAnAttemptThatStallsIsBrokenAndOfferedAgain(t *testing.T) {
	t.Parallel()
	s := serve(t, ServeOptions{}, shortDesign, "analysis.max_stall_ms=1000")
	v := joined(t, s.link)
	testkit.Succeed(v.submit("1"))
	if v.playStalled(3*time.Second) == nil {
		t.Error("it was acknowledged")
	}
	testkit.Succeed(v.open("./", nil))
	v.on(t, "Trial 1 of 2", "interrupted", `name="attempt" value="2"`)
	if got := column(exported(t, s.db, "trials.csv"), "broken", "analysed", "ending"); !strings.HasPrefix(got, "true,false,stalled: ") {
		t.Errorf("got %s", got)
	}
}
