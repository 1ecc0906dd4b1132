package referee

import (
	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay/internal/protocol"
)

// A bot is the client that moves the range's target. It sits in the server's
// process with no latency, and knows only what its packets tell it.
type bot struct {
	mover *targetrange.Bot
	codec protocol.Codec
	move  protocol.Move
}

// answer takes a packet, and returns one that is good until the next call, or nil.
func (b *bot) answer(packet []byte) []byte {
	_, m, _ := b.codec.Decode(packet)
	update, isUpdate := m.(*protocol.Update)
	if !isUpdate || update.Target == protocol.NoTarget {
		return nil
	}
	b.move.State = protocol.StateOf(update.Tick, b.mover.Move(update.Sighting()))
	return b.codec.Encode(0, &b.move)
}
