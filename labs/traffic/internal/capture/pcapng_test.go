package capture

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gopacket/gopacket/layers"

	"saucerhunt/internal/testkit"
)

// An ngFile is written field by field, for what gopacket's writer cannot do.
type ngFile struct {
	order          binary.ByteOrder
	ticksPerSecond float64
	data           []byte
}

// pack pads to four bytes.
func (f *ngFile) pack(fields ...any) (data []byte) {
	for _, field := range fields {
		data = testkit.Must(binary.Append(data, f.order, field))
	}
	return append(data, make([]byte, -len(data)&3)...)
}

func (f *ngFile) block(kind uint32, fields ...any) *ngFile {
	body := f.pack(fields...)
	f.data = append(f.data, f.pack(kind, uint32(12+len(body)), body, uint32(12+len(body)))...)
	return f
}

func (f *ngFile) option(code uint16, value any) []byte {
	return f.pack(code, uint16(binary.Size(value)), value)
}

// section has two interfaces, whose unit of time is as if_tsresol gives it.
func (f *ngFile) section(major, minor uint16, unit uint8) *ngFile {
	if f.ticksPerSecond = math.Pow10(int(unit)); unit >= 128 {
		f.ticksPerSecond = math.Ldexp(1, int(unit-128))
	}
	f.block(sectionBlock, uint32(0x1a2b3c4d), major, minor, int64(-1))
	for range 2 {
		f.block(interfaceBlock, uint16(layers.LinkTypeRaw), uint16(0), uint32(0), f.option(ifTsresol, unit))
	}
	return f
}

func (f *ngFile) packets(packets []sent, options ...byte) *ngFile {
	for _, s := range slices.SortedStableFunc(slices.Values(packets), byTime) {
		ticks, frame := uint64(math.Ceil(s.at.Seconds()*f.ticksPerSecond-1e-4)), s.ipPacket()
		f.block(packetBlock, uint32(s.device), uint32(ticks>>32), uint32(ticks), uint32(len(frame)), uint32(len(frame)), f.pack(frame), options)
	}
	return f
}

func (f *ngFile) statistics(device uint32, byInterface, bySystem int) *ngFile {
	return f.block(statisticsBlock, device, uint64(0), f.option(isbIfdrop, uint64(byInterface)), f.option(isbOsdrop, uint64(bySystem)))
}

func newNG() *ngFile { return (&ngFile{order: binary.BigEndian}).section(1, 0, 6) }

func TestValidFilesAreNotDamaged(t *testing.T) {
	game := played(home, remote)
	pcap := func(change func(file []byte) []byte) []byte { return change(form{snap: 28}.save(game)) }
	for name, file := range map[string][]byte{
		"big-endian":          newNG().packets(game).data,
		"version 1.2":         (&ngFile{order: binary.LittleEndian}).section(1, 2, 9).packets(game).data,
		"binary times":        (&ngFile{order: binary.LittleEndian}).section(1, 0, 128+32).packets(game).data,
		"a long, other block": newNG().block(10, make([]byte, 20<<20)).packets(game).data,
		"both byte orders":    append((&ngFile{order: binary.LittleEndian}).section(1, 0, 3).packets(game[:500]).data, newNG().packets(game[500:]).data...),
		"pcap 2.3":            pcap(func(file []byte) []byte { file[6] = 3; return file }),
		"with a checksum":     pcap(func(file []byte) []byte { file[23] = 0x24; return file }),
		"a length too short":  pcap(func(file []byte) []byte { file[24+12] = 1; return file }),
		"modified pcap": pcap(func(file []byte) []byte {
			modified := append([]byte{0x34, 0xcd}, file[2:24]...)
			for record := range slices.Chunk(file[24:], 16+42) {
				modified = slices.Concat(modified, record[:16], make([]byte, 8), record[16:])
			}
			return modified
		}),
	} {
		if c, err := read(file); err != nil || gist(c) != gistOf(remote, game) || c.Warnings != nil {
			t.Errorf("%s: got %+v and %v", name, c, err)
		}
	}
	frame := game[0].ipPacket()
	for want, file := range map[string]*ngFile{
		"unknown version of the format (2.0": (&ngFile{order: binary.BigEndian}).section(2, 0, 6).packets(game),
		"coarser than 10 ms":                 (&ngFile{order: binary.BigEndian}).section(1, 0, 0).packets(game),
		"with no time":                       newNG().packets(game).block(simplePacketBlock, uint32(len(frame)), frame),
	} {
		if _, err := read(file.data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// thinned drops three packets in ten.
func thinned(packets []sent) (kept []sent, dropped int) {
	random := rand.New(rand.NewPCG(1, 1))
	kept = slices.DeleteFunc(slices.Clone(packets), func(sent) bool { return random.IntN(10) < 3 })
	return kept, len(packets) - len(kept)
}

func TestDroppedPacketsAreAllowedFor(t *testing.T) {
	steady := changed(played(home, remote), func(i int, s *sent) { s.id = uint16(i) })
	random := rand.New(rand.NewPCG(2, 2))
	fitful := changed(steady, func(_ int, s *sent) { s.at = time.Duration(random.IntN(10_000_000)) * time.Microsecond })
	download := talk("198.51.100.3:9000", "192.168.1.5:9001", 5, 100, 100)
	for name, game := range map[string][]sent{"steady": steady, "fitful": fitful} {
		kept, dropped := thinned(game)
		half := slices.DeleteFunc(slices.Clone(kept), func(s sent) bool { return s.at >= 5*time.Second })
		rest := slices.DeleteFunc(slices.Clone(kept), func(s sent) bool { return s.at < 5*time.Second })
		count := newNG().option(epbDropcount, uint64(dropped))
		check := func(what string, file *ngFile, options Options) {
			c, err := Read(t.Context(), bytes.NewReader(file.data), options)
			if err != nil {
				t.Fatalf("%s, %s: %v", name, what, err)
			}
			tolerance, p95 := 0.08, c.ToClient.Gaps.QuantileMS(0.95)
			if name == "steady" {
				tolerance = 1e-9
			}
			if math.Abs(c.ToServer.PerSecond()/50-1) > tolerance || math.Abs(c.ToClient.PerSecond()/20-1) > tolerance || max(c.Dropped-dropped, dropped-c.Dropped) > 4 ||
				name == "steady" && p95 != 50 || name == "fitful" && !math.IsNaN(p95) {
				t.Errorf("%s, %s: got %v and %v a second, %d dropped, and a gap of %v", name, what, c.ToServer.PerSecond(), c.ToClient.PerSecond(), c.Dropped, p95)
			}
		}
		for what, file := range map[string]*ngFile{
			"by the interface":    newNG().packets(kept).statistics(0, dropped, -1),
			"by both":             newNG().packets(kept).statistics(0, 50, dropped-50),
			"as a running count":  newNG().packets(half).statistics(0, 0, 100).packets(rest).statistics(0, 0, dropped),
			"in two sections":     newNG().packets(half).statistics(0, 100, 0).section(1, 0, 6).packets(rest).statistics(0, dropped-100, 0),
			"with a packet":       newNG().packets(half).packets(rest[:1], count...).packets(rest[1:]),
			"counted both ways":   newNG().packets(half).packets(rest[:1], count...).packets(rest[1:]).statistics(0, dropped, 0),
			"and more, elsewhere": newNG().packets(append(changed(download, func(_ int, s *sent) { s.device = 1 }), kept...)).statistics(0, dropped, 0).statistics(1, 5000, 0),
		} {
			check(what, file, Options{})
		}
		check("as given", newNG().packets(kept), Options{Dropped: &dropped})
		shared := newNG().packets(append(download, kept...)).statistics(0, 3000, 0)
		if name == "steady" {
			check("among other traffic", shared, Options{})
		} else if _, err := read(shared.data); err == nil || !strings.Contains(err.Error(), "dropped 3,000 packets") || !strings.Contains(err.Error(), "--dropped") {
			t.Errorf("among other traffic, got %v", err)
		}
	}
	if c := testkit.Must(read(newNG().packets(append(download, steady...)).statistics(0, 3000, 0).data)); c.Dropped != 0 || c.ToServer.PerSecond() != 50 {
		t.Errorf("with only other traffic dropped, got %v a second", c.ToServer.PerSecond())
	}
	if _, err := read(newNG().packets(steady).statistics(0, 300, 0).data); err == nil || !strings.Contains(err.Error(), "--dropped") {
		t.Errorf("a count that the gaps contradict gives %v", err)
	}
}
