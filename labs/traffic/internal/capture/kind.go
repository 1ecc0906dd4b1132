package capture

import (
	"math"
	"time"
)

// A Kind is what a flow seems to be.
type Kind string

const (
	gameLike  Kind = "game-like, with another server"
	broadcast Kind = "broadcast or multicast"
	media     Kind = "voice or video"
	oneWay    Kind = "one way only"
	sparse    Kind = "too short or sparse for a game"
	thin      Kind = "far thinner than the game beside it"
	natCopy   Kind = "copies from the other side of a NAT"
	bulk      Kind = "bulk transfer"
)

// A game sends at least so many packets each way, at a rate of one a second or more.
const fewestPackets = 10

func serviceOn(port uint16) Kind {
	switch port {
	case 53, 853, 5353, 5355:
		return "DNS"
	case 443:
		return "QUIC"
	case 67, 68, 123, 137, 138, 161, 162, 514, 546, 547, 1900, 3702:
		return "network service"
	case 500, 1194, 4500, 51820:
		return "VPN"
	case 2152, 3544, 4789, 6081, 8472: // GTP, Teredo, VXLAN, Geneve and Linux's VXLAN
		return "tunnel"
	case 5004, 5060, 9987, 64738: // RTP, SIP, TeamSpeak and Mumble
		return media
	}
	return ""
}

// unfit says why a flow cannot be a game's, whatever the user says, or returns "".
func (f *flow) unfit() Kind {
	switch fewest := min(f.sent[0].packets, f.sent[1].packets); {
	case f.broadcast:
		return broadcast
	case fewest == 0:
		return oneWay
	case fewest < fewestPackets || f.last <= f.first:
		return sparse
	}
	return ""
}

func (f *flow) kind() Kind {
	a, b := f.sent[0], f.sent[1]
	low, high := min(f.ends[0].Port(), f.ends[1].Port()), max(f.ends[0].Port(), f.ends[1].Port())
	seconds := (f.last - f.first).Seconds()
	const fullPacket, bulkRate = 1000, 200
	switch {
	case f.broadcast:
		return broadcast
	case f.translated:
		return natCopy
	case f.side:
		return thin
	case serviceOn(low) != "" && low < firstEphemeral:
		return serviceOn(low)
	case a.inSequence+b.inSequence > f.packets()/2:
		return media
	case f.unfit() != "":
		return f.unfit()
	case f.last-f.first < time.Second/2 || float64(min(a.packets, b.packets)) < seconds:
		return sparse
	case max(a.sizes.total, b.sizes.total) > fullPacket*bulkRate*seconds && max(a.sizes.mean(), b.sizes.mean()) > fullPacket:
		return bulk
	case f.symmetric() && serviceOn(high) != "": // a client may have that port by chance
		return serviceOn(high)
	case f.symmetric() && max(a.sizes.stdDev(), b.sizes.stdDev()) < 1 && 3*min(a.packets, b.packets) > 2*max(a.packets, b.packets):
		return media
	}
	return gameLike
}

// symmetric reports whether both ends send packets of much the same size, as in a call.
func (f *flow) symmetric() bool {
	a, b := f.sent[0].sizes, f.sent[1].sizes
	return math.Abs(a.mean()-b.mean()) <= 0.1*max(a.mean(), b.mean()) && max(a.stdDev(), b.stdDev()) <= 1+1.5*min(a.stdDev(), b.stdDev())
}
