package host

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"net/netip"
	"time"

	"saucerhunt/labs/netplay/internal/protocol"
)

// keys signs addresses, so that the host need not remember whom it has challenged.
type keys struct {
	mac    hash.Hash
	buffer []byte
}

// A key opens a game for one to two periods.
const keyPeriod = 30 * time.Second

func newKeys(secret [32]byte) keys { return keys{mac: hmac.New(sha256.New, secret[:])} }

func (k *keys) of(now time.Duration, address netip.AddrPort) protocol.Key {
	ip := address.Addr().As16()
	k.buffer = append(k.buffer[:0], ip[:]...)
	k.buffer = binary.BigEndian.AppendUint16(k.buffer, address.Port())
	k.buffer = binary.BigEndian.AppendUint64(k.buffer, uint64(now/keyPeriod))
	k.mac.Reset()
	k.mac.Write(k.buffer)
	k.buffer = k.mac.Sum(k.buffer[:0])
	return protocol.Key(binary.BigEndian.Uint64(k.buffer))
}

func (k *keys) valid(now time.Duration, address netip.AddrPort, key protocol.Key) bool {
	return key == k.of(now, address) || key == k.of(now-keyPeriod, address)
}
