package sim

import (
	"context"
	"time"

	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/pilot"
)

// A Visited is the result of a game on a real server, as its client saw it.
type Visited struct {
	netplay.Status
	targetrange.Score
}

// Visit lets the config's model player play one game on a real server, in real time. The ID seeds its random errors.
func Visit(ctx context.Context, dial netplay.Dialer, menu netplay.Menu, choice netplay.Choice, id game.ID) (Visited, error) {
	return VisitAt(ctx, FrameTime, dial, menu, choice, id)
}

// VisitAt is Visit with frames of another length.
func VisitAt(ctx context.Context, frame time.Duration, dial netplay.Dialer, menu netplay.Menu, choice netplay.Choice, id game.ID) (Visited, error) {
	session, err := netplay.Start(ctx, dial, menu, choice)
	if err != nil {
		return Visited{}, err
	}
	var player pilot.Pilot
	session.Do(func(c *netplay.Client, _ time.Duration) { player = pilot.New(c.Game(), id) })
	frames := time.NewTicker(frame)
	defer frames.Stop()
	for {
		select {
		case <-frames.C:
			session.Do(player.Frame)
		case <-session.Done():
			var v Visited
			session.Do(func(c *netplay.Client, now time.Duration) { v = Visited{c.Status(now), c.Score()} })
			return v, v.Err
		}
	}
}
