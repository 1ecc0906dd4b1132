package site

import (
	"net/http"
	"net/netip"
	"strings"

	"saucerhunt/internal/serving"
	"saucerhunt/labs/study/internal/design"
)

const (
	// longestAnswer is in characters.
	longestAnswer = 2000
	maxAttempts   = 100
)

// limits leave room for a whole class behind one address.
type limits struct {
	requests, starts *serving.Throttle[netip.Prefix]
	visits           *serving.Throttle[int]
}

func newLimits() limits {
	return limits{
		requests: serving.NewThrottle[netip.Prefix](300, 2000), starts: serving.NewThrottle[netip.Prefix](0.1, 150), visits: serving.NewThrottle[int](10, 100),
	}
}

// senderOf returns the network that a request came from. It trusts X-Forwarded-For only from a proxy on this machine.
func senderOf(r *http.Request) netip.Prefix {
	address := serving.Remote(r).Addr()
	if address.IsLoopback() {
		hops := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
		if client, err := netip.ParseAddr(strings.TrimSpace(hops[strings.LastIndexByte(hops, ',')+1:])); err == nil {
			address = client
		}
	}
	return serving.Network(address)
}

// bodyLimit returns a limit on a request's body that fits every free-text answer at its longest, in any script.
func bodyLimit(plan design.Plan) int64 {
	const escapedBytes = len("%F0%9F%9B%B8")
	limit := 16 << 10
	for _, q := range plan.Questions {
		if q.Kind == design.FreeText {
			limit += longestAnswer * escapedBytes
		}
	}
	return int64(limit)
}
