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

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
)

// A reading is what one pass over a file came upon.
type reading struct {
	format string
	links  map[layers.LinkType]bool
	frames int
	fates  [fates]int
	// stopped says why it ended before the file did, or is "".
	stopped string
}

// A frameSource gives the next frame, which is good until the one after.
type frameSource func() ([]byte, gopacket.CaptureInfo, layers.LinkType, error)

// longestFrame is Wireshark's limit.
const longestFrame = 1 << 18

// walk gives each datagram among the first so many frames to visit.
func walk(ctx context.Context, file io.Reader, mostFrames int, visit func(*datagram)) (reading, error) {
	const framesPerCheck = 4096
	r := reading{links: map[layers.LinkType]bool{}}
	next, err := r.open(file)
	var start time.Time
	var d datagram
	for lastLink := layers.LinkTypeMax; err == nil && r.frames < mostFrames; r.frames++ {
		frame, info, link, err := next()
		if err != nil {
			// A file that ends right after a frame's header gives a plain EOF too.
			if !errors.Is(err, io.EOF) || info.CaptureLength > 0 {
				r.stopped = whyStopped(err)
			}
			break
		}
		if r.frames%framesPerCheck == 0 && ctx.Err() != nil {
			return r, ctx.Err()
		}
		if link != lastLink {
			r.links[link], lastLink = true, link
		}
		if start.IsZero() {
			start = info.Timestamp
		}
		d = datagram{at: info.Timestamp.Sub(start), via: uint64(info.InterfaceIndex)}
		fate := decode(link, frame, &d)
		if fate == isUDP && info.Timestamp.IsZero() {
			fate = untimed
		}
		if r.fates[fate]++; fate == isUDP {
			visit(&d)
		}
	}
	return r, err
}

func whyStopped(err error) string {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "is truncated"
	}
	return fmt.Sprintf("is damaged (%v)", err)
}

// open tells the format by the first bytes.
func (r *reading) open(file io.Reader) (frameSource, error) {
	const bufferSize = 1 << 16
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
	var next frameSource
	switch start := string(magic); {
	case errors.Is(err, io.EOF) && start == "":
		return nil, errors.New("is empty")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("cannot be read: %w", prose.Cause(err))
	case start == "\x0a\x0d\x0d\x0a":
		r.format += "pcapng"
		next, err = openPcapng(stream)
	case slices.Contains([]string{"\xd4\xc3\xb2\xa1", "\xa1\xb2\xc3\xd4", "\x4d\x3c\xb2\xa1", "\xa1\xb2\x3c\x4d"}, start):
		r.format += "pcap"
		next, err = openPcap(stream)
	default:
		return nil, notACapture(start)
	}
	if err != nil {
		return nil, fmt.Errorf("its %s header %s", r.format, whyStopped(err))
	}
	return next, nil
}

func notACapture(start string) error {
	for magic, packer := range map[string]string{"PK\x03\x04": "zip", "\x28\xb5\x2f\xfd": "zstd", "\xfd7zX": "xz", "BZh": "bzip2", "\x04\x22\x4d\x18": "lz4", "7z\xbc\xaf": "7-Zip"} {
		if strings.HasPrefix(start, magic) {
			return fmt.Errorf("is packed with %s; unpack it, or use gzip", packer)
		}
	}
	return errors.New("is no packet capture; save one as pcap or pcapng, as 'tcpdump -w FILE' and Wireshark do")
}

func openPcap(stream io.Reader) (frameSource, error) {
	reader, err := pcapgo.NewReader(stream)
	if err != nil {
		return nil, err
	}
	reader.SetSnaplen(longestFrame) // some writers declare too little, and a damaged file may declare gigabytes
	return func() ([]byte, gopacket.CaptureInfo, layers.LinkType, error) {
		frame, info, err := reader.ZeroCopyReadPacketData()
		return frame, info, reader.LinkType(), err
	}, nil
}

func openPcapng(stream io.Reader) (frameSource, error) {
	limited := &allowance{stream, mostBetweenFrames}
	reader, err := pcapgo.NewNgReader(limited, pcapgo.NgReaderOptions{WantMixedLinkType: true})
	return func() ([]byte, gopacket.CaptureInfo, layers.LinkType, error) {
		limited.left = mostBetweenFrames
		frame, info, err := reader.ZeroCopyReadPacketData()
		if err != nil {
			return nil, gopacket.CaptureInfo{}, 0, err
		}
		// The library scales these by a whole factor, which is several percent off.
		const finestBinary = 20
		if device, _ := reader.Interface(info.InterfaceIndex); device.TimestampResolution.Binary() && device.TimestampResolution.Exponent() > finestBinary {
			return nil, gopacket.CaptureInfo{}, 0, errors.New("its times are in binary fractions too fine to be read; convert it with 'editcap -F pcap'")
		}
		link, _ := info.AncillaryData[0].(layers.LinkType)
		return frame, info, link, nil
	}, err
}

const mostBetweenFrames = 16 << 20

// An allowance keeps a damaged length in a pcapng file from taking the rest of the file into memory.
type allowance struct {
	io.Reader
	left int
}

func (a *allowance) Read(p []byte) (int, error) {
	if a.left <= 0 {
		return 0, errors.New("a block is too long")
	}
	n, err := a.Reader.Read(p)
	a.left -= n
	return n, err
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
		fate
		why string
	}{
		{cutShort, "cut off before the UDP ports; capture with a snap length of 96 or more"},
		{unknownLink, "on a link that cannot be read (the file has " + prose.List(r.linkNames(), "and") + "); capture on Ethernet, loopback or Linux's 'any'"},
		{untimed, "with no time"},
	} {
		if count := r.fates[skipped.fate]; count > 0 {
			troubles = append(troubles, fmt.Sprintf("it has %s %s", present.Counted(count, "packet"), skipped.why))
		}
	}
	return troubles
}
