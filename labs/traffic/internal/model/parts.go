package model

import (
	"fmt"

	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/results"
)

// Given is what the user says of one direction, in bytes of UDP payload. What is nil is estimated.
type Given struct {
	Header *int
	// KeepAlive of 0 means that there are none.
	KeepAlive *int
}

// Parts splits one direction's packets into keep-alives, a fixed header, and the rest.
type Parts struct {
	HeaderBytes int  `json:"header_bytes"`
	HeaderGiven bool `json:"header_given"`
	// KeepAliveBytes is the size of the longest keep-alive, unless their share is 0.
	KeepAliveBytes int            `json:"keepalive_bytes"`
	KeepAliveGiven bool           `json:"keepalive_given"`
	KeepAliveShare results.Number `json:"keepalive_share"`
	// MeanVariable is the mean of the rest.
	MeanVariable results.Number `json:"mean_variable_bytes"`

	hasKeepAlives, headerIsShortest bool
}

func partsOf(counts lengths.Counts, given Given, direction string) (Parts, error) {
	p := Parts{KeepAliveGiven: given.KeepAlive != nil, HeaderGiven: given.Header != nil}
	p.KeepAliveBytes, p.hasKeepAlives = keepAliveOf(counts)
	if p.KeepAliveGiven {
		p.KeepAliveBytes, p.hasKeepAlives = *given.KeepAlive, *given.KeepAlive > 0
	}
	active := p.active(counts)
	if active.Empty() {
		return p, fmt.Errorf("keep-alives of %d bytes leave no packet %s, whose longest has %d; give a lower figure", p.KeepAliveBytes, direction, counts.All().Max())
	}
	// A keep-alive just under the shortest other packet is the header alone, as in the paper.
	const near = 8
	p.HeaderBytes = active.Min()
	switch {
	case p.HeaderGiven:
		p.HeaderBytes = *given.Header
	case p.KeepAliveBytes > 0 && counts.All().Share(p.KeepAliveBytes) > 0 && active.Min()-p.KeepAliveBytes <= near:
		p.HeaderBytes = p.KeepAliveBytes
	default:
		p.headerIsShortest = true
	}
	if p.hasKeepAlives {
		p.KeepAliveShare = results.Number(max(0, 1-counts.All().ShareAbove(p.KeepAliveBytes)))
	}
	p.MeanVariable = results.Number(active.Mean() - float64(p.HeaderBytes))
	if p.MeanVariable < -1e-9 {
		return p, fmt.Errorf("a header of %d bytes is more than the mean packet %s, of %.1f; give a lower figure", p.HeaderBytes, direction, active.Mean())
	}
	return p, nil
}

// keepAliveOf looks for one to three spikes among the very shortest packets. It finds none if they are most
// of the packets, or if the other lengths come in wide steps too: then that is how the game plays.
func keepAliveOf(counts lengths.Counts) (longest int, found bool) {
	const leastShare, mostShare, mostSpikes, standsOut, neighbours = 0.02, 0.6, 3, 4, 8
	all, spikes := counts.All(), 0
	for length := all.Quantile(leastShare / 2); length < all.Max() && spikes < mostSpikes; length++ {
		if all.Share(length) == 0 {
			continue
		}
		var beside float64
		for i := range neighbours {
			beside = max(beside, all.Share(length+1+i))
		}
		share := 1 - all.ShareAbove(length)
		spikes++
		if share <= mostShare && all.Share(length) >= leastShare && all.Share(length) > standsOut*beside && isDense(counts.Above(length)) {
			longest, found = length, true
		}
	}
	return longest, found
}

// isDense reports whether its commoner lengths are many, and close together.
func isDense(d lengths.Distribution) bool {
	const fewest, widestStep = 3, 5
	low, high, distinct := d.Quantile(0.05), d.Quantile(0.75), 0
	for length := low; length <= high; length++ {
		if d.Share(length) > 0 {
			distinct++
		}
	}
	return distinct >= fewest && high-low < widestStep*distinct
}

// active returns the lengths of the packets that are no keep-alives.
func (p Parts) active(counts lengths.Counts) lengths.Distribution {
	if !p.hasKeepAlives {
		return counts.All()
	}
	return counts.Above(p.KeepAliveBytes)
}

func (p Parts) variable(counts lengths.Counts) lengths.Distribution {
	return p.active(counts).Shifted(-p.HeaderBytes)
}
