package model

import (
	"fmt"
	"slices"

	"saucerhunt/results"
	"saucerhunt/traffic/internal/lengths"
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
	// KeepAliveBytes is the longest packet that is one, or 0 if none is.
	KeepAliveBytes int            `json:"keepalive_bytes"`
	KeepAliveGiven bool           `json:"keepalive_given"`
	KeepAliveShare results.Number `json:"keepalive_share"`
	// MeanVariable is the mean of the rest.
	MeanVariable results.Number `json:"mean_variable_bytes"`
}

func partsOf(counts lengths.Counts, given Given, direction string) (Parts, error) {
	p := Parts{KeepAliveBytes: keepAliveOf(counts.All()), KeepAliveGiven: given.KeepAlive != nil, HeaderGiven: given.Header != nil}
	if p.KeepAliveGiven {
		p.KeepAliveBytes = *given.KeepAlive
	}
	active := p.active(counts)
	if active.Empty() {
		return p, fmt.Errorf("keep-alives of %d bytes leave no packet %s, whose longest has %d; give a lower figure", p.KeepAliveBytes, direction, counts.All().Max())
	}
	// A keep-alive just under the shortest other packet is the header alone, as in the paper.
	const near = 8
	switch p.HeaderBytes = active.Min(); {
	case p.HeaderGiven:
		p.HeaderBytes = *given.Header
	case p.KeepAliveBytes > 0 && counts.All().Share(p.KeepAliveBytes) > 0 && active.Min()-p.KeepAliveBytes <= near:
		p.HeaderBytes = p.KeepAliveBytes
	}
	if p.KeepAliveBytes > 0 {
		p.KeepAliveShare = results.Number(max(0, 1-counts.All().ShareAbove(p.KeepAliveBytes)))
	}
	if p.MeanVariable = results.Number(active.Mean() - float64(p.HeaderBytes)); p.MeanVariable < -1e-9 {
		return p, fmt.Errorf("a header of %d bytes is more than the mean packet %s, of %.1f; give a lower figure", p.HeaderBytes, direction, active.Mean())
	}
	return p, nil
}

// keepAliveOf looks for a spike among the very shortest packets. If that is most of them, it is how the game plays.
func keepAliveOf(d lengths.Distribution) int {
	const leastShare, mostShare, standsOut, neighbours = 0.02, 0.6, 4, 8
	length, beside := d.Quantile(leastShare/2), make([]float64, neighbours)
	for i := range beside {
		beside[i] = d.Share(length + 1 + i)
	}
	if share := d.Share(length); share >= leastShare && share <= mostShare && share > standsOut*slices.Max(beside) {
		return length
	}
	return 0
}

// active returns the lengths of the packets that are no keep-alives.
func (p Parts) active(counts lengths.Counts) lengths.Distribution {
	if p.KeepAliveBytes == 0 {
		return counts.All()
	}
	return counts.Above(p.KeepAliveBytes)
}

func (p Parts) variable(counts lengths.Counts) lengths.Distribution {
	return p.active(counts).Shifted(-p.HeaderBytes)
}
