package model

import (
	"saucerhunt/results"
)

// fitHeader lowers the header of the packets to a client, if that was only taken from the shortest of them.
func (m *Model) fitHeader(base sample) {
	if p := &m.ToClient; p.headerIsShortest {
		lower := p.HeaderBytes - m.headerFor(base)
		m.headerFitted = lower > 0
		p.HeaderBytes -= lower
		p.MeanVariable += results.Number(lower)
	}
}

// headerFor returns the header of a two-player game's packets to a client. The shortest packet is only a bound, since V + V + Z is seldom
// near 0, and a larger game multiplies the error. So where the model fits with a shorter header, it is the one that fits best.
func (m *Model) headerFor(s sample) int {
	const reach = 16
	observed, v := m.ToClient.active(s.toClient), m.ToServer.variable(s.toServer)
	best, least := observed.Min(), MostD
	if !(MeanZ(observed.Mean()-float64(best), v.Mean()) >= 0) {
		return best
	}
	for header := best; header >= max(0, observed.Min()-reach); header-- {
		if d := distance(fittedTo(observed, v, header), observed); d < least {
			best, least = header, d
		}
	}
	return best
}
