package netplay

import (
	"time"

	"saucerhunt/game"
)

// A Phase is how far a client has got.
type Phase int

// The phases, in order.
const (
	// Connecting includes measuring the latency and setting the clock.
	Connecting Phase = iota
	Countdown
	Playing
	// Judging is the wait for the last verdicts.
	Judging
	Ended
)

// A Status is what a client knows of its game and its link.
type Status struct {
	Phase Phase
	// AwaitsClick means that a game that was chosen OnClick is ready for Client.Start. It is still Connecting.
	AwaitsClick bool
	// Err says why the game ended early, if it did.
	Err error
	// Clock is the game time that the display shows, and Countdown the time until the first update should come.
	Clock, Countdown time.Duration
	// Elapsed is the time since the first update should have come. Prediction's Clock is ahead of it.
	Elapsed time.Duration
	// Silence is the time since the last packet.
	Silence time.Duration
	// RoundTrip and Path are the server's measurements, with and without what it adds.
	RoundTrip, Path time.Duration
	// ClockOffset is the server's clock less the client's. Both count from the connecting.
	ClockOffset time.Duration
	Traffic     Traffic
}

// Status returns the client's state at a time.
func (c *Client) Status(now time.Duration) Status {
	s := Status{Err: c.err, Silence: now - c.receivedAt, RoundTrip: c.lastPing.RoundTrip, Path: c.lastPing.Path, ClockOffset: c.clock.Offset(), Traffic: c.traffic}
	s.AwaitsClick = c.awaitsClick()
	if c.hasGameClock() {
		s.Clock, s.Countdown = min(max(c.displayTime(now), 0), c.game.Length()), max(0, c.oneWay()-c.gameTime(now))
		s.Elapsed = max(0, c.gameTime(now)-c.oneWay())
	}
	switch {
	case c.closed:
		s.Phase = Ended
	case !c.hasGameClock():
		s.Phase = Connecting
	case s.Countdown > 0:
		s.Phase = Countdown
	case s.Clock < c.game.Length():
		s.Phase = Playing
	default:
		s.Phase = Judging
	}
	return s
}

func (c *Client) hasGameClock() bool { return c.lastPing.Start > 0 && c.clock.Synced() }

// gameTime estimates how far the server is into the game.
func (c *Client) gameTime(now time.Duration) time.Duration {
	return now + c.clock.Offset() - c.lastPing.Start
}

func (c *Client) oneWay() time.Duration { return c.lastPing.RoundTrip / 2 }

// displayTime returns the game time that the display shows, which depends on the compensation.
func (c *Client) displayTime(now time.Duration) time.Duration {
	switch c.game.Netplay.Compensation {
	case game.Prediction:
		return c.gameTime(now) + c.oneWay()
	case game.Both:
		return c.gameTime(now)
	default:
		return c.gameTime(now) - c.oneWay()
	}
}

// furthestAhead is how far prediction goes past an update, so that a target stops when updates do.
func (c *Client) furthestAhead() time.Duration {
	return c.lastPing.RoundTrip + c.game.Tick + time.Second/2
}

// Unhidden returns the part of the usual round trip that compensation does not hide from the player.
func (c *Client) Unhidden() time.Duration { return c.game.unhidden(c.lastPing.RoundTrip) }
