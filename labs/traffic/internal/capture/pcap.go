package capture

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gopacket/gopacket/layers"
)

// The numbers with which a pcap file starts. The modified format, which some routers write, has longer record headers.
const (
	pcapMicroseconds = 0xa1b2c3d4
	pcapNanoseconds  = 0xa1b23c4d
	pcapModified     = 0xa1b2cd34
)

// pcapOrder returns the byte order of a pcap file that starts with these bytes, or nil if it is no such file.
func pcapOrder(magic []byte) binary.ByteOrder {
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		if len(magic) == 4 {
			switch order.Uint32(magic) {
			case pcapMicroseconds, pcapNanoseconds, pcapModified:
				return order
			}
		}
	}
	return nil
}

// A pcapReader replaces gopacket's reader, which refuses the modified format, versions before 2.4,
// and a record that holds more bytes than its packet is said to have. Wireshark reads all three.
type pcapReader struct {
	stream       *bufio.Reader
	order        binary.ByteOrder
	device       *device
	unit         time.Duration
	recordHeader int
	minor        uint16
}

func openPcap(stream *bufio.Reader, order binary.ByteOrder) (*pcapReader, error) {
	header, err := take(stream, 24)
	if err != nil {
		return nil, err
	}
	r := &pcapReader{stream: stream, order: order, unit: time.Microsecond, recordHeader: 16, minor: order.Uint16(header[6:])}
	if major := order.Uint16(header[4:]); major != 2 {
		return nil, unknownVersion{major, r.minor}
	}
	// The upper half of this field is about the frames' checksums.
	r.device = &device{link: layers.LinkType(order.Uint32(header[20:]) & 0xffff)}
	switch order.Uint32(header) {
	case pcapNanoseconds:
		r.unit = time.Nanosecond
	case pcapModified:
		r.recordHeader = 24
	}
	return r, nil
}

func (r *pcapReader) next() (frame, error) {
	if _, err := r.stream.Peek(1); err != nil {
		return frame{}, err
	}
	header, err := take(r.stream, r.recordHeader)
	if err != nil {
		return frame{}, err
	}
	at := time.Unix(int64(r.order.Uint32(header)), int64(r.order.Uint32(header[4:]))*int64(r.unit))
	length := r.order.Uint32(header[8:])
	if r.minor < 4 { // these versions have the two lengths in either order
		length = min(length, r.order.Uint32(header[12:]))
	}
	if length > longestFrame {
		return frame{}, fmt.Errorf("a frame is said to have %d bytes", length)
	}
	data, err := take(r.stream, int(length))
	return frame{data: data, at: at, device: r.device}, err
}

// take returns the stream's next bytes, which are good until it is read again.
func take(stream *bufio.Reader, length int) ([]byte, error) {
	data, err := stream.Peek(length)
	if err == nil {
		_, err = stream.Discard(length)
	}
	return data, unexpected(err)
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
