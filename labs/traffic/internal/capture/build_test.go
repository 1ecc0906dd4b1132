package capture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"saucerhunt/internal/testkit"
)

// A sent is a datagram to put in a capture.
type sent struct {
	at       time.Duration
	from, to netip.AddrPort
	payload  []byte
	device   int
	id       uint16
	// hops lowers its time to live, and vlan tags it on Ethernet.
	hops uint8
	vlan bool
}

// talk is ten seconds of packets at a steady gap, of lengths from least to most.
func talk(from, to string, gapMS, least, most int) (all []sent) {
	random := rand.New(rand.NewPCG(uint64(gapMS), uint64(most)))
	for at := 0; at < 10_000; at += gapMS {
		all = append(all, sent{
			at: time.Duration(at) * time.Millisecond, from: netip.MustParseAddrPort(from), to: netip.MustParseAddrPort(to),
			payload: make([]byte, least+random.IntN(most-least+1)),
		})
	}
	return all
}

// played has 500 packets to the server and 200 back.
func played(client, server string) []sent {
	return append(talk(client, server, 20, 28, 32), talk(server, client, 50, 40, 120)...)
}

// call has RTP's headers, and more and longer packets than a game.
func call(a, b string) []sent {
	all := append(talk(a, b, 10, 60, 90), talk(b, a, 10, 100, 300)...)
	for i, s := range all {
		s.payload[0] = 0x80
		binary.BigEndian.PutUint16(s.payload[2:], uint16(i))
	}
	return all
}

// ipPacket is built by gopacket, and so is a second opinion on where the fields are.
func (s sent) ipPacket() []byte {
	var ip gopacket.SerializableLayer = &layers.IPv6{Version: 6, HopLimit: 64 - s.hops, NextHeader: layers.IPProtocolUDP, SrcIP: s.from.Addr().AsSlice(), DstIP: s.to.Addr().AsSlice()}
	if s.from.Addr().Is4() {
		ip = &layers.IPv4{Version: 4, Id: s.id, TTL: 64 - s.hops, Protocol: layers.IPProtocolUDP, SrcIP: net.IP(s.from.Addr().AsSlice()), DstIP: net.IP(s.to.Addr().AsSlice())}
	}
	buffer := gopacket.NewSerializeBuffer()
	testkit.Succeed(gopacket.SerializeLayers(buffer, gopacket.SerializeOptions{FixLengths: true},
		ip, &layers.UDP{SrcPort: layers.UDPPort(s.from.Port()), DstPort: layers.UDPPort(s.to.Port())}, gopacket.Payload(s.payload)))
	return buffer.Bytes()
}

// A link puts its header before an IP packet of that EtherType.
type link struct {
	layers.LinkType
	header func(etherType string) string
}

func zeros(n int) string { return string(make([]byte, n)) }

func links() map[string]link {
	return map[string]link{
		"Ethernet":        {layers.LinkTypeEthernet, func(t string) string { return zeros(12) + t }},
		"two VLAN tags":   {layers.LinkTypeEthernet, func(t string) string { return zeros(12) + "\x88\xa8\x00\x07\x81\x00\x00\x2a" + t }},
		"PPPoE":           {layers.LinkTypeEthernet, func(string) string { return zeros(12) + "\x88\x64" + zeros(8) }},
		"BSD loopback":    {layers.LinkTypeNull, func(string) string { return "\x1e\x00\x00\x00" }},
		"OpenBSD's":       {layers.LinkTypeLoop, func(string) string { return "\x00\x00\x00\x02" }},
		"raw IP":          {layers.LinkTypeRaw, func(string) string { return "" }},
		"Linux cooked":    {layers.LinkTypeLinuxSLL, func(t string) string { return zeros(14) + t }},
		"Linux cooked v2": {layers.LinkTypeLinuxSLL2, func(t string) string { return t + zeros(18) }},
	}
}

// A form is a way to save a capture. The zero value is whole packets on Ethernet, as pcap.
type form struct {
	link link
	ng   bool
	// snap, if set, is how much of each IP packet is kept.
	snap int
	// unsorted keeps the packets in the order given.
	unsorted bool
}

func byTime(a, b sent) int { return cmp.Compare(a.at, b.at) }

// changed returns a copy of the packets, each changed.
func changed(packets []sent, change func(i int, s *sent)) []sent {
	packets = slices.Clone(packets)
	for i := range packets {
		change(i, &packets[i])
	}
	return packets
}

func later(packets []sent, by time.Duration) []sent {
	return changed(packets, func(_ int, s *sent) { s.at += by })
}

func (f form) save(packets ...[]sent) []byte {
	link := f.link
	if link.header == nil {
		link = links()["Ethernet"]
	}
	var file bytes.Buffer
	write, flush := pcapgo.NewWriter(&file).WritePacket, func() error { return nil }
	if f.ng {
		w := testkit.Must(pcapgo.NewNgWriterInterface(&file, pcapgo.NgInterface{LinkType: link.LinkType}, pcapgo.NgWriterOptions{}))
		testkit.Must(w.AddInterface(pcapgo.NgInterface{LinkType: link.LinkType}))
		write, flush = w.WritePacket, w.Flush
	} else {
		testkit.Succeed(pcapgo.NewWriter(&file).WriteFileHeader(65535, link.LinkType))
	}
	all := slices.Concat(packets...)
	if !f.unsorted {
		slices.SortStableFunc(all, byTime)
	}
	for _, s := range all {
		header := link.header(map[bool]string{true: "\x08\x00", false: "\x86\xdd"}[s.from.Addr().Is4()])
		snap := len(header) + cmp.Or(f.snap, 1<<16)
		if s.vlan {
			header = header[:12] + "\x81\x00\x00\x2a" + header[12:]
		}
		frame := append([]byte(header), s.ipPacket()...)
		kept := min(len(frame), snap)
		testkit.Succeed(write(gopacket.CaptureInfo{Timestamp: time.Unix(1e9, 0).Add(s.at), CaptureLength: kept, Length: len(frame), InterfaceIndex: s.device}, frame[:kept]))
	}
	testkit.Succeed(flush())
	return file.Bytes()
}
