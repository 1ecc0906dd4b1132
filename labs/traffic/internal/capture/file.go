package capture

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gopacket/gopacket/layers"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/results/present"
)

// A reading is what one pass over a file found.
type reading struct {
	format     string
	links      map[layers.LinkType]bool
	frames     int
	kindCounts [frameKinds]int
	// stopped says why it ended before the file did, or is "".
	stopped string
}

// A device is an interface on which frames were captured. Each section of a pcapng file has its own.
type device struct {
	number         uint32
	link           layers.LinkType
	ticksPerSecond uint64
	offsetSeconds  int64
	frames         int
	// The first two are from its statistics, and the last is the sum of what its frames say.
	droppedByInterface, droppedBySystem, droppedBetweenFrames float64
}

// dropped returns how many packets the capture missed there. Its statistics and its frames count the same ones.
func (d *device) dropped() float64 {
	return max(d.droppedByInterface+d.droppedBySystem, d.droppedBetweenFrames)
}

// A frame is one record of a file.
type frame struct {
	data []byte
	// at is the zero time if it has none.
	at     time.Time
	device *device
	// direction tells inbound from outbound, where the file does.
	direction uint32
}

// A frameSource gives the next frame, which is good until the one after, or io.EOF where the file ends properly.
type frameSource interface{ next() (frame, error) }

const (
	// longestFrame is Wireshark's limit.
	longestFrame = 1 << 18
	// bufferSize holds any frame with its options.
	bufferSize = 4 * longestFrame
)

// walk gives each datagram among the first so many frames to visit. It reads on to the next frame, since the counts of dropped packets come last.
func walk(ctx context.Context, file io.ReadSeeker, mostFrames int, visit func(*datagram)) (reading, error) {
	const framesPerCheck = 4096
	r := reading{links: map[layers.LinkType]bool{}}
	source, err := r.open(file)
	if err != nil {
		return r, err
	}
	var start time.Time
	var d datagram
	for ; ; r.frames++ {
		f, err := source.next()
		if err != nil && !errors.Is(err, io.EOF) {
			r.stopped = whyStopped(err)
		}
		if err != nil || r.frames == mostFrames {
			return r, nil
		}
		if r.frames%framesPerCheck == 0 && ctx.Err() != nil {
			return r, ctx.Err()
		}
		f.device.frames++
		if f.device.frames == 1 {
			r.links[f.device.link] = true
		}
		if start.IsZero() {
			start = f.at
		}
		d = datagram{at: f.at.Sub(start), device: f.device, point: f.device.number<<2 | f.direction}
		fate := decode(f.device.link, f.data, &d)
		if fate == isUDP && f.at.IsZero() {
			return r, errors.New("has packets with no time, or with times coarser than 10 ms; capture again with tcpdump or Wireshark")
		}
		r.kindCounts[fate]++
		if fate == isUDP {
			visit(&d)
		}
	}
}

// An unknownVersion is of a file format.
type unknownVersion struct{ major, minor uint16 }

func (v unknownVersion) Error() string {
	return fmt.Sprintf("is in an unknown version of the format (%d.%d; 'editcap -F pcapng' may convert it)", v.major, v.minor)
}

func whyStopped(err error) string {
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return "is truncated"
	case errors.As(err, new(unknownVersion)):
		return err.Error()
	}
	return fmt.Sprintf("is damaged (%v)", err)
}

// open goes to the file's start, and tells the format by the first bytes.
func (r *reading) open(file io.ReadSeeker) (frameSource, error) {
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	stream := bufio.NewReaderSize(file, bufferSize)
	magic, err := stream.Peek(4)
	if bytes.HasPrefix(magic, []byte{0x1f, 0x8b}) {
		unpacked, failure := gzip.NewReader(stream)
		if failure != nil {
			return nil, errors.New("its gzip header " + whyStopped(failure))
		}
		r.format, stream = "gzipped ", bufio.NewReaderSize(unpacked, bufferSize)
		magic, err = stream.Peek(4)
	}
	var source frameSource
	switch start := string(magic); {
	case errors.Is(err, io.EOF) && start == "":
		return nil, errors.New("is empty")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("cannot be read: %w", prose.Cause(err))
	case start == "\x0a\x0d\x0d\x0a":
		r.format += "pcapng"
		source, err = openPcapng(stream)
	case pcapOrder(magic) != nil:
		r.format += "pcap"
		source, err = openPcap(stream, pcapOrder(magic))
	default:
		return nil, notACapture(start)
	}
	if err != nil {
		return nil, fmt.Errorf("its %s header %s", r.format, whyStopped(err))
	}
	return source, nil
}

func notACapture(start string) error {
	for magic, packer := range map[string]string{
		"PK\x03\x04": "zip", "\x28\xb5\x2f\xfd": "zstd", "\xfd7zX": "xz", "BZh": "bzip2", "\x04\x22\x4d\x18": "lz4", "7z\xbc\xaf": "7-Zip",
	} {
		if strings.HasPrefix(start, magic) {
			return fmt.Errorf("is packed with %s; unpack it, or use gzip", packer)
		}
	}
	if slices.Contains([]string{"snoo", "GMBU", "RTSS", "XCP\x00", "\x7fver"}, start) {
		return errors.New("is a capture in another program's format; convert it with 'editcap -F pcapng'")
	}
	return errors.New("is no packet capture; save one as pcap or pcapng, as 'tcpdump -w FILE' and Wireshark do")
}

func (r reading) linkNames() []string {
	return slices.Compact(lists.Each(slices.Sorted(maps.Keys(r.links)), func(link layers.LinkType) string {
		switch link {
		case layers.LinkTypeNull, layers.LinkTypeLoop:
			return "loopback"
		case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6, rawOnBSD, rawOnOpenBSD:
			return "raw IP"
		case layers.LinkTypeLinuxSLL:
			return "Linux cooked v1"
		case layers.LinkTypeLinuxSLL2:
			return "Linux cooked v2"
		case layers.LinkTypeEthernet:
			return "Ethernet"
		case layers.LinkTypeIEEE802_11, layers.LinkTypeIEEE80211Radio:
			return "Wi-Fi in monitor mode"
		default:
			return fmt.Sprint("link type ", int(link))
		}
	}))
}

// troubles says what of the file could not be used.
func (r reading) troubles() []string {
	var troubles []string
	if r.stopped != "" {
		troubles = append(troubles, fmt.Sprintf("the file %s after %s", r.stopped, present.Counted(r.frames, "packet")))
	}
	for _, skipped := range []struct {
		frameKind
		why string
	}{
		{cutShort, "cut off before the UDP ports; capture with a snap length of 96 or more"},
		{unknownLink, "on a link that cannot be read (the file has " + prose.List(r.linkNames(), "and") + "); capture on Ethernet, loopback or Linux's 'any'"},
	} {
		if count := r.kindCounts[skipped.frameKind]; count > 0 {
			troubles = append(troubles, fmt.Sprintf("it has %s %s", present.Counted(count, "packet"), skipped.why))
		}
	}
	return troubles
}
