// Package sim has model players play through the real client and host, on virtual time.
package sim

import (
	"net/netip"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/host"
	"saucerhunt/labs/netplay/internal/pilot"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/uplink/link"
)

// FrameTime is how often a model player looks: 60 times a second.
const FrameTime = 16_667 * time.Microsecond

// Play plays one game over a path with no delay, so the host adds all of the
// latency. It returns the server.Log, which has no ticks and no Ending if the game never began.
func Play(menu netplay.Menu, choice netplay.Choice, id game.ID) (referee.Log, error) {
	var log referee.Log
	var up, down pipe
	games := host.New(host.Options{Menu: menu, PerfectPaths: true, NextGame: func() game.ID { return id }, Ended: func(l referee.Log) { log = l }})
	client, err := netplay.NewClient(menu, choice, up.Send)
	if err != nil {
		return log, err
	}
	player := pilot.New(client.Game(), id)
	for now, frameAt := time.Duration(0), time.Duration(0); ; {
		switch serverAt, clientAt := games.Due(), client.Due(); {
		case up.waiting():
			games.Receive(now, &down, up.take())
		case down.waiting():
			client.Receive(now, down.take())
		case serverAt <= now:
			games.Step(now)
		case clientAt <= now:
			client.Advance(now)
		case min(serverAt, clientAt) == link.Never:
			return log, nil
		case frameAt < min(serverAt, clientAt):
			now = frameAt
			frameAt += FrameTime
			player.Frame(client, now)
		default:
			now = min(serverAt, clientAt)
		}
	}
}

// A pipe is packets on their way, in memory that it reuses.
type pipe struct {
	bytes []byte
	ends  []int
	taken int
}

func (*pipe) Address() netip.AddrPort { return netip.AddrPortFrom(netip.IPv6Loopback(), 0) }

func (p *pipe) Send(packet []byte) {
	if !p.waiting() {
		p.bytes = p.bytes[:0]
		p.ends = append(p.ends[:0], 0)
		p.taken = 0
	}
	p.bytes = append(p.bytes, packet...)
	p.ends = append(p.ends, len(p.bytes))
}

func (p *pipe) waiting() bool { return p.taken+1 < len(p.ends) }

// take returns a packet that is good until the next Send.
func (p *pipe) take() []byte {
	p.taken++
	return p.bytes[p.ends[p.taken-1]:p.ends[p.taken]]
}
