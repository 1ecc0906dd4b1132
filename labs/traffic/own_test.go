package traffic

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/sim"
)

// A tap records the datagrams of real sockets as they pass, since capturing them from the system takes privileges.
type tap struct {
	sync.Mutex
	file     *pcapgo.Writer
	up, down int
}

type tappedConn struct {
	netplay.Conn
	*tap
	client, server uint16
}

func (c tappedConn) record(from, to uint16, payload []byte, count *int) {
	loopback, frame := net.IPv4(127, 0, 0, 1), gopacket.NewSerializeBuffer()
	testkit.Succeed(gopacket.SerializeLayers(frame, gopacket.SerializeOptions{FixLengths: true},
		&layers.IPv4{Version: 4, Protocol: layers.IPProtocolUDP, SrcIP: loopback, DstIP: loopback},
		&layers.UDP{SrcPort: layers.UDPPort(from), DstPort: layers.UDPPort(to)}, gopacket.Payload(payload)))
	c.Lock()
	defer c.Unlock()
	*count++
	testkit.Succeed(c.file.WritePacket(gopacket.CaptureInfo{Timestamp: time.Now(), CaptureLength: len(frame.Bytes()), Length: len(frame.Bytes())}, frame.Bytes()))
}

func (c tappedConn) Send(packet []byte) {
	c.record(c.client, c.server, packet, &c.up)
	c.Conn.Send(packet)
}

func (c tappedConn) Receive() ([]byte, error) {
	packet, err := c.Conn.Receive()
	if err == nil {
		c.record(c.server, c.client, packet, &c.down)
	}
	return packet, err
}

func TestOurOwnServerOnLoopback(t *testing.T) {
	t.Parallel()
	config := testkit.Must(configs.Load(netplay.DefaultRangeConfig(), "range", "game.duration_s=4", "netplay.timeout_s=60", "netplay.clock_tolerance_ms=60000"))
	menu := netplay.NewMenu(testkit.Must(netplay.NewRange(config)))
	games := server.New(server.Options{Menu: menu})
	defer games.Close()
	address := testkit.Must(games.Listen("127.0.0.1:0", server.Web{Site: http.NotFoundHandler()}))
	var file bytes.Buffer
	recorder := &tap{file: pcapgo.NewWriter(&file)}
	testkit.Succeed(recorder.file.WriteFileHeader(65535, layers.LinkTypeRaw))
	var players sync.WaitGroup
	for i := range uint16(2) {
		players.Go(func() {
			testkit.Must(sim.Visit(t.Context(), func(ctx context.Context) (netplay.Conn, error) {
				conn, err := netplay.UDP(address.String())(ctx)
				return tappedConn{conn, recorder, 27960 + i, address.Port()}, err
			}, menu, menu.Default(0), game.ID{}))
		})
	}
	players.Wait()

	c := testkit.Must(Read(t.Context(), "own", bytes.NewReader(file.Bytes()), ReadOptions{}))
	if got := c.capture; got.Server != address || got.AtOnce != 2 || got.ToServer.Packets != recorder.up || got.ToClient.Packets != recorder.down {
		t.Errorf("got %s, with %d packets up and %d down", got.Server, got.ToServer.Packets, got.ToClient.Packets)
	}
	// Its updates are shorter than its commands, which the model cannot be.
	if m := testkit.Must(Fit(t.Context(), []Capture{c}, Options{})).model; m.MeanZ >= 0 {
		t.Errorf("Z has a mean of %v", m.MeanZ)
	}
}
