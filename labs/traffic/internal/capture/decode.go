package capture

import (
	"encoding/binary"
	"hash/crc32"
	"net/netip"
	"time"

	"github.com/gopacket/gopacket/layers"
)

// A datagram is one UDP packet. Its head is good until the next is read.
type datagram struct {
	// at is from the file's first frame.
	at       time.Duration
	from, to netip.AddrPort
	// length is the payload's, by the headers; head is as much of it as was captured.
	length int
	head   []byte
	// id is IPv4's identification, ttl is its time to live or IPv6's hop limit, and checksum is UDP's. One that is missing is 0.
	id, checksum uint16
	ttl          uint8
	device       *device
	// point is a hash of where on its path the packet was seen: the interface, the link's header and the ttl.
	point     uint32
	broadcast bool
}

// A frameKind is the result of decoding a frame.
type frameKind int

const (
	isUDP frameKind = iota
	// notUDP includes fragments after a datagram's first, which has its whole length.
	notUDP
	cutShort
	unknownLink
	frameKinds
)

const rawOnBSD, rawOnOpenBSD layers.LinkType = 12, 14

// decode reads the headers here, and not by gopacket's layers, which refuse one that the snap length has cut, and the first of a datagram's fragments.
func decode(link layers.LinkType, frame []byte, d *datagram) frameKind {
	word := func(at int) uint16 { return binary.BigEndian.Uint16(frame[at:]) }
	switch link {
	case layers.LinkTypeEthernet:
		if len(frame) < 14 {
			return cutShort
		}
		d.broadcast = frame[0]&1 == 1
		d.seenWith(frame[:12])
		return decodeEther(word(12), frame[14:], d)
	case layers.LinkTypeLinuxSLL:
		if len(frame) < 16 {
			return cutShort
		}
		d.cooked(word(0), frame[:4], frame[6:14], int(word(4)))
		return decodeEther(word(14), frame[16:], d)
	case layers.LinkTypeLinuxSLL2:
		if len(frame) < 20 {
			return cutShort
		}
		d.cooked(uint16(frame[10]), frame[4:11], frame[12:20], int(frame[11]))
		return decodeEther(word(0), frame[20:], d)
	case layers.LinkTypeNull, layers.LinkTypeLoop:
		// The family's number differs between systems, and IP gives its own version.
		return decodeIP(frame[min(4, len(frame)):], d)
	case layers.LinkTypeRaw, layers.LinkTypeIPv4, layers.LinkTypeIPv6, rawOnBSD, rawOnOpenBSD:
		return decodeIP(frame, d)
	default:
		return unknownLink
	}
}

func (d *datagram) seenWith(header []byte) { d.point = crc32.Update(d.point, crc32.IEEETable, header) }

// cooked reads a Linux cooked (SLL) header. It leaves out what follows the address in its field, which may be any bytes.
func (d *datagram) cooked(packetType uint16, fields, address []byte, addressLength int) {
	d.seenWith(fields)
	d.seenWith(address[:min(addressLength, len(address))])
	kind := layers.LinuxSLLPacketType(packetType)
	d.broadcast = kind == layers.LinuxSLLPacketTypeBroadcast || kind == layers.LinuxSLLPacketTypeMulticast
}

func decodeEther(etherType uint16, rest []byte, d *datagram) frameKind {
	const oldQinQ = 0x9100
	for {
		switch layers.EthernetType(etherType) {
		case layers.EthernetTypeDot1Q, layers.EthernetTypeQinQ, oldQinQ:
			if len(rest) < 4 {
				return cutShort
			}
			d.seenWith(rest[:2])
			etherType, rest = binary.BigEndian.Uint16(rest[2:]), rest[4:]
		case layers.EthernetTypePPPoESession:
			d.seenWith(rest[:min(4, len(rest))])
			return decodeIP(rest[min(8, len(rest)):], d)
		case layers.EthernetTypeIPv4, layers.EthernetTypeIPv6:
			return decodeIP(rest, d)
		default:
			return notUDP
		}
	}
}

func decodeIP(packet []byte, d *datagram) frameKind {
	switch {
	case len(packet) < 20:
		return cutShort
	case packet[0]>>4 == 6:
		return decodeIPv6(packet, d)
	}
	header, laterFragment := int(packet[0]&15)*4, binary.BigEndian.Uint16(packet[6:])&0x1fff != 0
	if packet[0]>>4 != 4 || header < 20 || layers.IPProtocol(packet[9]) != layers.IPProtocolUDP || laterFragment {
		return notUDP
	}
	d.id, d.ttl = binary.BigEndian.Uint16(packet[4:]), packet[8]
	d.seenWith(packet[8:9])
	return decodeUDP(netip.AddrFrom4([4]byte(packet[12:])), netip.AddrFrom4([4]byte(packet[16:])),
		packet[min(header, len(packet)):], int(binary.BigEndian.Uint16(packet[2:]))-header, d)
}

func decodeIPv6(packet []byte, d *datagram) frameKind {
	const fixedHeader = 40
	if len(packet) < fixedHeader {
		return cutShort
	}
	next, at := layers.IPProtocol(packet[6]), fixedHeader
	for next != layers.IPProtocolUDP {
		fragment := next == layers.IPProtocolIPv6Fragment
		switch {
		case !fragment && next != layers.IPProtocolIPv6HopByHop && next != layers.IPProtocolIPv6Routing && next != layers.IPProtocolIPv6Destination:
			return notUDP
		case len(packet) < at+4:
			return cutShort
		case fragment && binary.BigEndian.Uint16(packet[at+2:])>>3 != 0:
			return notUDP
		case fragment:
			next = layers.IPProtocol(packet[at])
			at += 8
		default:
			next = layers.IPProtocol(packet[at])
			at = at + 8 + 8*int(packet[at+1])
		}
	}
	d.ttl = packet[7]
	d.seenWith(packet[7:8])
	return decodeUDP(netip.AddrFrom16([16]byte(packet[8:])), netip.AddrFrom16([16]byte(packet[24:])),
		packet[min(at, len(packet)):], int(binary.BigEndian.Uint16(packet[4:]))+fixedHeader-at, d)
}

// decodeUDP goes by the length that IP gives if the capture stops at the ports.
func decodeUDP(from, to netip.Addr, segment []byte, length int, d *datagram) frameKind {
	const header = 8
	if len(segment) < 4 {
		return cutShort
	}
	if len(segment) >= 6 {
		length = int(binary.BigEndian.Uint16(segment[4:]))
	}
	if len(segment) >= header {
		d.checksum = binary.BigEndian.Uint16(segment[6:])
	}
	if length < header {
		return notUDP
	}
	d.from = netip.AddrPortFrom(from, binary.BigEndian.Uint16(segment))
	d.to = netip.AddrPortFrom(to, binary.BigEndian.Uint16(segment[2:]))
	d.length, d.head = length-header, segment[min(header, len(segment)):min(length, len(segment))]
	d.broadcast = d.broadcast || to.IsMulticast() || to == netip.AddrFrom4([4]byte{255, 255, 255, 255})
	return isUDP
}

// lead returns the first 8 bytes of the payload, or 0 if the snap length cut them.
func (d *datagram) lead() uint64 {
	var first [8]byte
	if copy(first[:], d.head) < min(d.length, len(first)) {
		return 0
	}
	return binary.BigEndian.Uint64(first[:])
}
