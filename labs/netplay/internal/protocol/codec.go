// Package protocol is the packets of network play, which docs/protocol.md describes.
package protocol

import (
	"encoding/binary"
	"errors"
	"fmt"
	"time"
)

const (
	// Version changes whenever a packet's layout or meaning does.
	Version = 1
	// MaxPacket is the most bytes in a packet. It fits any path that carries IPv6.
	MaxPacket = 1200
)

// A Key proves that a client receives at its address, and so names its game.
type Key uint64

// A Message is the body of a packet.
type Message interface {
	kind() kind
	// fields reads or writes each field, so that the two cannot disagree.
	fields(*coder)
}

// A Codec writes and reads packets in memory that it reuses. The zero value is ready. It is not safe for concurrent use.
type Codec struct {
	writer, reader coder
	// Nearly every packet is an Update or a Move, so Decode reuses these.
	update Update
	move   Move
}

// Encode returns a message's packet, which is good until the next Encode. Only a
// client's messages after Hello carry the key. It panics on a field that is out of range.
func (codec *Codec) Encode(key Key, m Message) []byte {
	c := &codec.writer
	*c = (coder{data: append(c.data[:0], byte(m.kind()))})
	if m.kind().keyed() {
		c.word((*uint64)(&key))
	}
	m.fields(c)
	if c.failed {
		panic(fmt.Sprintf("protocol: a field is out of range in %T%+[1]v", m))
	}
	return c.data
}

var errMalformed = errors.New("the packet is malformed")

// Decode reads a packet, and keeps none of it. An Update or a Move is good until the next Decode, and any other message is the caller's.
func (codec *Codec) Decode(packet []byte) (Key, Message, error) {
	if len(packet) == 0 || len(packet) > MaxPacket {
		return 0, nil, errMalformed
	}
	m := codec.empty(kind(packet[0]))
	if m == nil {
		return 0, nil, errMalformed
	}
	var key Key
	c := &codec.reader
	*c = (coder{data: packet[1:], reading: true})
	if m.kind().keyed() {
		c.word((*uint64)(&key))
	}
	m.fields(c)
	if c.failed || len(c.data) > 0 {
		return 0, nil, errMalformed
	}
	return key, m, nil
}

// A coder appends fields to its data or, if it is reading, consumes them from it.
type coder struct {
	data            []byte
	reading, failed bool
}

func number[N ~int | ~int32 | ~int64 | ~uint8](c *coder, n *N, low, high int64) {
	x := int64(*n)
	if c.reading {
		var size int
		x, size = binary.Varint(c.data)
		c.data, c.failed = c.data[max(0, size):], c.failed || size <= 0
	} else {
		c.data = binary.AppendVarint(c.data, x)
	}
	if x < low || x > high {
		c.failed = true
	} else if c.reading {
		*n = N(x)
	}
}

// These bound every number, so that no arithmetic on a peer's figures overflows.
const (
	mostCount  = 1 << 24
	mostLength = 1 << 40
	mostMicros = 1 << 40
	mostPoints = 1 << 53
)

func (c *coder) count(n *int) { number(c, n, 0, mostCount) }

func (c *coder) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	number(c, &n, 0, 1)
	if c.reading {
		*b = n == 1
	}
}

// micros drops what is under a microsecond.
func (c *coder) micros(d *time.Duration) {
	n := d.Microseconds()
	number(c, &n, -mostMicros, mostMicros)
	if c.reading {
		*d = time.Duration(n) * time.Microsecond
	}
}

func (c *coder) word(w *uint64) {
	const size = 8
	switch {
	case !c.reading:
		c.data = binary.BigEndian.AppendUint64(c.data, *w)
	case len(c.data) < size:
		c.failed = true
	default:
		*w, c.data = binary.BigEndian.Uint64(c.data), c.data[size:]
	}
}

// rest takes all that is left of the packet.
func (c *coder) rest(text *string) {
	if c.reading {
		*text, c.data = string(c.data), nil
	} else {
		c.data = append(c.data, *text...)
	}
}

func list[Item any](c *coder, items *[]Item, most int64, each func(*Item, *coder)) {
	n := len(*items)
	number(c, &n, 0, most)
	if c.reading {
		*items = append((*items)[:0], make([]Item, n)...)
	}
	for i := range *items {
		each(&(*items)[i], c)
	}
}
