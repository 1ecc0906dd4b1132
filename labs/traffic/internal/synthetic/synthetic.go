// Package synthetic writes packet captures of games that were never played.
package synthetic

import (
	"cmp"
	"context"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/labs/traffic/internal/model"
)

// A Direction is what each packet's length and gap are drawn from, independently.
type Direction struct {
	Lengths lengths.Distribution
	// Gaps must have a mean above 0.
	Gaps []time.Duration
}

// A Game is one server's traffic.
type Game struct {
	Players            int
	ToServer, ToClient Direction
}

// Quake3 returns the paper's game: V has a mean of 11 bytes and X of 47, clients send every 20 ms and the server every 50.
// We read its header of 48 bytes as including IP's and UDP's 28. The shape of V, a triangle, is our own.
func Quake3(players int) Game {
	const header, meanV, meanX = 48 - 28, 11, 47
	v := lengths.Of(0, slices.Repeat([]float64{1}, meanV+1)).Times(2)
	return Game{
		Players:  players,
		ToServer: Direction{v.Shifted(header), []time.Duration{20 * time.Millisecond}},
		ToClient: Direction{model.Convolved(model.TwoPlayers(v, model.MeanZ(meanX, meanV)), header, players), []time.Duration{50 * time.Millisecond}},
	}
}

// A sender is one direction of one client.
type sender struct {
	Direction
	cumulative []float64
	from, to   end
	next       time.Duration
	// id numbers its packets, so that a reader can tell those of one length from copies.
	id uint16
}

type end struct {
	ip   net.IP
	port layers.UDPPort
}

func (e end) mac() net.HardwareAddr { return append(net.HardwareAddr{2, 0}, e.ip...) }

type packet struct {
	*sender
	at     time.Duration
	length int
}

const longestPayload = 65507

// Write writes the game as pcap, as its server would capture it, and returns the number of packets.
// The addresses are from the range that is set aside for benchmarks, and the payloads are zeros.
func (g Game) Write(ctx context.Context, w io.Writer, length time.Duration, seed uint64) (int, error) {
	random := rand.New(rand.NewPCG(seed, 0))
	senders, file, written := g.senders(random), newFile(w), 0
	err := file.WriteFileHeader(1<<18, layers.LinkTypeEthernet)
	var batch []packet
	for until := time.Duration(0); until < length && err == nil; err = cmp.Or(err, ctx.Err()) {
		until, batch = min(until+time.Second/10, length), batch[:0]
		for _, s := range senders {
			for ; s.next < until; s.next += s.Gaps[random.IntN(len(s.Gaps))] {
				i, _ := slices.BinarySearch(s.cumulative, random.Float64())
				batch = append(batch, packet{s, s.next, min(s.Lengths.Min()+i, s.Lengths.Max(), longestPayload)})
			}
		}
		slices.SortStableFunc(batch, func(a, b packet) int { return cmp.Compare(a.at, b.at) })
		for i := 0; i < len(batch) && err == nil; i++ {
			err = file.write(batch[i])
			written++
		}
	}
	return written, err
}

func (g Game) senders(random *rand.Rand) []*sender {
	server := end{net.IP{198, 18, 0, 1}, 7777}
	up := g.ToServer.Lengths.Cumulative()
	down := g.ToClient.Lengths.Cumulative()
	phase := func(d Direction) time.Duration {
		return time.Duration(random.Float64() * float64(d.Gaps[len(d.Gaps)/2])).Truncate(time.Microsecond)
	}
	var senders []*sender
	for i := range g.Players {
		client := end{net.IP{198, 19, byte(i / 250), byte(1 + i%250)}, layers.UDPPort(50000 + i)}
		senders = append(senders, &sender{g.ToServer, up, client, server, phase(g.ToServer), 0}, &sender{g.ToClient, down, server, client, phase(g.ToClient), 0})
	}
	return senders
}

type file struct {
	*pcapgo.Writer
	frame gopacket.SerializeBuffer
	zeros gopacket.Payload
}

func newFile(w io.Writer) file {
	return file{pcapgo.NewWriter(w), gopacket.NewSerializeBuffer(), make([]byte, longestPayload)}
}

func (f file) write(p packet) error {
	const start = 946_684_800 // of the year 2000
	p.id++
	ip := &layers.IPv4{Version: 4, Id: p.id, TTL: 64, Protocol: layers.IPProtocolUDP, SrcIP: p.from.ip, DstIP: p.to.ip}
	udp := &layers.UDP{SrcPort: p.from.port, DstPort: p.to.port}
	err := cmp.Or(udp.SetNetworkLayerForChecksum(ip), gopacket.SerializeLayers(f.frame, gopacket.SerializeOptions{FixLengths: true, ComputeChecksums: true},
		&layers.Ethernet{SrcMAC: p.from.mac(), DstMAC: p.to.mac(), EthernetType: layers.EthernetTypeIPv4}, ip, udp, f.zeros[:p.length]))
	if err != nil {
		return err
	}
	frame := f.frame.Bytes()
	return f.WritePacket(gopacket.CaptureInfo{Timestamp: time.Unix(start, 0).Add(p.at), CaptureLength: len(frame), Length: len(frame)}, frame)
}
