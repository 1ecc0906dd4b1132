package capture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"time"

	"github.com/gopacket/gopacket/layers"
)

// The types of block that matter here. Any other is skipped, as the format asks.
const (
	sectionBlock      = 0x0a0d0d0a
	interfaceBlock    = 1
	oldPacketBlock    = 2
	simplePacketBlock = 3
	statisticsBlock   = 5
	packetBlock       = 6
)

// The codes of options, each within its own type of block.
const (
	ifTsresol, ifTsoffset  = 9, 14
	isbIfdrop, isbOsdrop   = 5, 7
	epbFlags, epbDropcount = 2, 4
)

// A pcapngReader replaces gopacket's reader, which refuses version 1.2, leaves out the packets that the operating
// system dropped, reads a packet's options as little-endian in any file, and rounds binary units of time.
type pcapngReader struct {
	stream *bufio.Reader
	order  binary.ByteOrder
	// devices are the current section's, and described counts those of all sections.
	devices   []*device
	described int
}

func openPcapng(stream *bufio.Reader) (*pcapngReader, error) {
	r := &pcapngReader{stream: stream, order: binary.LittleEndian}
	_, body, err := r.block()
	if err != nil {
		return nil, unexpected(err)
	}
	return r, r.startSection(body)
}

func (r *pcapngReader) next() (frame, error) {
	for {
		kind, body, err := r.block()
		if err != nil {
			return frame{}, err
		}
		switch kind {
		case packetBlock, oldPacketBlock:
			return r.packet(kind, body)
		case simplePacketBlock:
			device, err := r.device(0)
			return frame{data: body[4:], device: device}, err
		case sectionBlock:
			err = r.startSection(body)
		case interfaceBlock:
			err = r.addDevice(body)
		case statisticsBlock:
			err = r.statistics(body)
		}
		if err != nil {
			return frame{}, err
		}
	}
}

// fixedBytes returns the length of the fields that a type of block must have, or 0 if it is one to skip.
func fixedBytes(kind uint32) int {
	switch kind {
	case packetBlock, oldPacketBlock:
		return 20
	case sectionBlock:
		return 16
	case statisticsBlock:
		return 12
	case interfaceBlock:
		return 8
	case simplePacketBlock:
		return 4
	}
	return 0
}

// block returns the next one's type, and its body unless it is one to skip.
func (r *pcapngReader) block() (kind uint32, body []byte, err error) {
	const framing, byteOrderMagic = 12, 0x1a2b3c4d
	start, err := r.stream.Peek(framing)
	if len(start) == 0 {
		return 0, nil, err
	} else if err != nil {
		return 0, nil, unexpected(err)
	}
	kind = r.order.Uint32(start)
	if kind == sectionBlock {
		r.order = binary.LittleEndian
		if r.order.Uint32(start[8:]) != byteOrderMagic {
			r.order = binary.BigEndian
		}
		if r.order.Uint32(start[8:]) != byteOrderMagic {
			return 0, nil, errors.New("a section has no byte order")
		}
	}
	// Some writers leave the padding out of the length.
	length, fixed := (int64(r.order.Uint32(start[4:]))+3)&^3, fixedBytes(kind)
	if length < int64(framing+fixed) || length > math.MaxInt32 || fixed > 0 && length > bufferSize {
		return 0, nil, fmt.Errorf("a block is said to have %d bytes", length)
	}
	kept := int(length)
	if fixed == 0 {
		if _, err := r.stream.Discard(kept - framing); err != nil {
			return 0, nil, unexpected(err)
		}
		kept = framing
	}
	whole, err := take(r.stream, kept)
	if err != nil {
		return 0, nil, err
	}
	if (int64(r.order.Uint32(whole[kept-4:]))+3)&^3 != length {
		return 0, nil, errors.New("a block's two lengths differ")
	}
	return kind, whole[8 : kept-4], nil
}

// options gives each one's code and value.
func (r *pcapngReader) options(rest []byte) iter.Seq2[uint16, []byte] {
	return func(yield func(uint16, []byte) bool) {
		for len(rest) >= 4 {
			code, end := r.order.Uint16(rest), 4+int(r.order.Uint16(rest[2:]))
			if code == 0 || end > len(rest) || !yield(code, rest[4:end]) {
				return
			}
			rest = rest[min((end+3)&^3, len(rest)):]
		}
	}
}

func (r *pcapngReader) startSection(body []byte) error {
	if major := r.order.Uint16(body[4:]); major != 1 {
		return unknownVersion{major, r.order.Uint16(body[6:])}
	}
	r.devices = nil
	return nil
}

func (r *pcapngReader) addDevice(body []byte) error {
	const mostDevices = 1 << 16
	r.described++
	if r.described > mostDevices {
		return fmt.Errorf("it has over %d interfaces", mostDevices)
	}
	d := &device{number: uint32(r.described), link: layers.LinkType(r.order.Uint16(body)), ticksPerSecond: 1e6}
	for code, value := range r.options(body[8:]) {
		switch {
		case code == ifTsresol && len(value) == 1:
			// The top bit picks a power of 2 in place of 10.
			ticks := math.Pow10(int(value[0]))
			if value[0] >= 128 {
				ticks = math.Ldexp(1, int(value[0]-128))
			}
			if ticks >= math.MaxUint64 {
				return errors.New("an interface's unit of time is too small to count a second")
			}
			d.ticksPerSecond = uint64(ticks)
		case code == ifTsoffset && len(value) == 8:
			d.offsetSeconds = int64(r.order.Uint64(value))
		}
	}
	r.devices = append(r.devices, d)
	return nil
}

func (r *pcapngReader) device(index uint32) (*device, error) {
	if int64(index) >= int64(len(r.devices)) {
		return nil, fmt.Errorf("interface %d is used but not described", index)
	}
	return r.devices[index], nil
}

// statistics keeps the highest of each count, since they run from the start of the capture.
func (r *pcapngReader) statistics(body []byte) error {
	d, err := r.device(r.order.Uint32(body))
	if err != nil {
		return err
	}
	for code, value := range r.options(body[12:]) {
		switch code {
		case isbIfdrop:
			d.droppedByInterface = max(d.droppedByInterface, r.count(value))
		case isbOsdrop:
			d.droppedBySystem = max(d.droppedBySystem, r.count(value))
		}
	}
	return nil
}

// count reads an option of 64 bits. Some writers set them all for a count that they do not have.
func (r *pcapngReader) count(value []byte) float64 {
	if len(value) != 8 || r.order.Uint64(value) == math.MaxUint64 {
		return 0
	}
	return float64(r.order.Uint64(value))
}

func (r *pcapngReader) packet(kind uint32, body []byte) (frame, error) {
	index := r.order.Uint32(body)
	length := r.order.Uint32(body[12:])
	rest := body[20:]
	if kind == oldPacketBlock {
		index = uint32(r.order.Uint16(body))
	}
	d, err := r.device(index)
	if err != nil {
		return frame{}, err
	} else if int64(length) > int64(len(rest)) {
		return frame{}, errors.New("a frame is longer than its block")
	}
	f := frame{data: rest[:length], device: d, at: d.timeOf(uint64(r.order.Uint32(body[4:]))<<32 | uint64(r.order.Uint32(body[8:])))}
	if dropped := r.order.Uint16(body[2:]); kind == oldPacketBlock && dropped != math.MaxUint16 {
		d.droppedBetweenFrames += float64(dropped)
	}
	for code, value := range r.options(rest[(length+3)&^3:]) {
		switch {
		case code == epbFlags && len(value) == 4:
			f.direction = r.order.Uint32(value) & 3
		case code == epbDropcount:
			d.droppedBetweenFrames += r.count(value)
		}
	}
	return f, nil
}

// timeOf returns the zero time if the interface's clock is too coarse to show a game's gaps.
func (d *device) timeOf(ticks uint64) time.Time {
	if d.ticksPerSecond < 100 {
		return time.Time{}
	}
	high, low := bits.Mul64(ticks%d.ticksPerSecond, uint64(time.Second))
	nanoseconds, _ := bits.Div64(high, low, d.ticksPerSecond)
	return time.Unix(int64(ticks/d.ticksPerSecond)+d.offsetSeconds, int64(nanoseconds))
}
