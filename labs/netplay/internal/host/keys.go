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

// A keySigner derives each key from the client's address, as SYN cookies do, so that the host need not remember whom it has challenged.
type keySigner struct {
	mac    hash.Hash
	buffer []byte
}

// keyPeriod is how often keys change. A key is valid for one to two periods.
const keyPeriod = 30 * time.Second

func newKeySigner(secret [32]byte) keySigner { return keySigner{mac: hmac.New(sha256.New, secret[:])} }

func (k *keySigner) of(now time.Duration, address netip.AddrPort) protocol.Key {
	ip := address.Addr().As16()
	k.buffer = append(k.buffer[:0], ip[:]...)
	k.buffer = binary.BigEndian.AppendUint16(k.buffer, address.Port())
	k.buffer = binary.BigEndian.AppendUint64(k.buffer, uint64(now/keyPeriod))
	k.mac.Reset()
	k.mac.Write(k.buffer)
	k.buffer = k.mac.Sum(k.buffer[:0])
	return protocol.Key(binary.BigEndian.Uint64(k.buffer))
}

func (k *keySigner) valid(now time.Duration, address netip.AddrPort, key protocol.Key) bool {
	return key == k.of(now, address) || key == k.of(now-keyPeriod, address)
}
