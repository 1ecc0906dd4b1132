package serving

import (
	"hash/maphash"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const buckets = 1 << 16

// A Throttle knows senders by a hash, so that its memory is bounded and holds no address.
// Two of them may share an allowance. It is safe for concurrent use.
type Throttle[Sender comparable] struct {
	perSecond rate.Limit
	burst     int
	seed      maphash.Seed

	mutex    sync.Mutex
	limiters map[uint64]*rate.Limiter
}

// NewThrottle returns a throttle that lets each sender act so many times a second, after a burst.
func NewThrottle[Sender comparable](perSecond float64, burst int) *Throttle[Sender] {
	return &Throttle[Sender]{perSecond: rate.Limit(perSecond), burst: burst, seed: maphash.MakeSeed(), limiters: map[uint64]*rate.Limiter{}}
}

// Allow reports whether the sender may act at that time, and counts it if so.
func (t *Throttle[Sender]) Allow(now time.Time, sender Sender) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	bucket := maphash.Comparable(t.seed, sender) % buckets
	if t.limiters[bucket] == nil {
		t.limiters[bucket] = rate.NewLimiter(t.perSecond, t.burst)
	}
	return t.limiters[bucket].AllowN(now, 1)
}

// Network returns what counts as one sender: an IPv4 address, or the /64 that one IPv6 household has.
func Network(address netip.Addr) netip.Prefix {
	network, _ := address.Unmap().Prefix(min(address.Unmap().BitLen(), 64)) // the length fits
	return network
}
