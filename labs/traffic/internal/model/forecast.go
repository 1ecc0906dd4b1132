package model

import (
	"cmp"
	"slices"

	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/results"
)

// A Basis is what a forecast rests on.
type Basis string

// The bases.
const (
	OnModel         Basis = "model"
	OnUntestedModel Basis = "untested model"
	OnLine          Basis = "fitted line"
	OnNothing       Basis = ""
)

// Basis returns what the forecast rests on, which is never a model or a line that the data rejects.
func (m *Model) Basis() Basis {
	switch {
	case m == nil:
		return OnNothing
	case m.Verdict == Supported:
		return OnModel
	case m.Verdict == Untested:
		return OnUntestedModel
	case m.Line != nil && !m.Line.Rejected:
		return OnLine
	}
	return OnNothing
}

// Forecasts reports whether there is a forecast for a game of that size. A line that falls gives none beyond the captures.
func (m *Model) Forecasts(players int) bool {
	return m.Basis() != OnNothing && (m.Basis() != OnLine || !m.Line.Falls() || !m.extrapolates(players))
}

func (m *Model) extrapolates(players int) bool {
	return players < m.games[0].Players || players > m.games[len(m.games)-1].Players
}

// Nearest returns the captured game that is closest in size, or the larger of two.
func (m *Model) Nearest(players int) Game {
	distance := func(g Game) int { return max(g.Players-players, players-g.Players) }
	return slices.MinFunc(m.games, func(a, b Game) int { return cmp.Or(distance(a)-distance(b), b.Players-a.Players) })
}

// Predict returns the packets to a client, and their mean, on a Basis that is not OnNothing.
// On a line, they are the nearest capture's, stretched about their shortest to the line's mean.
func (m *Model) Predict(players int) (_ lengths.Distribution, mean float64) {
	if m.Basis() != OnLine {
		return Convolved(m.ToClient.variable(pool(m.base, everyBlock).toClient), m.ToClient.HeaderBytes, players), m.ConvolvedMean(float64(players))
	}
	nearest := m.Observed(m.Nearest(players))
	floor := min(nearest.Min(), m.ToClient.HeaderBytes)
	mean, variable := max(m.Line.At(float64(players)), float64(floor)), nearest.Shifted(-floor)
	if variable.Max() == 0 {
		variable = lengths.Exactly(1)
	}
	return variable.Scaled((mean - float64(floor)) / variable.Mean()).Shifted(floor), mean
}

// A Capacity is the forecast for one size of game, with every player active. Bit rates include the IP and UDP headers.
type Capacity struct {
	Players int   `json:"players"`
	Basis   Basis `json:"basis"`
	// Extrapolated means that no capture was as large, or none as small.
	Extrapolated bool `json:"extrapolated"`
	// These are of the packets to a client. Only a line gives an interval, and P99Bytes is undefined far beyond what UDP can carry.
	MeanBytes     results.Number `json:"mean_bytes"`
	MeanCI95      results.Number `json:"mean_bytes_ci95"`
	P99Bytes      results.Number `json:"p99_bytes"`
	ShareAboveMTU results.Number `json:"share_above_mtu"`

	ClientDownKbps results.Number `json:"client_down_kbps"`
	ClientUpKbps   results.Number `json:"client_up_kbps"`
	ServerOutKbps  results.Number `json:"server_out_kbps"`
	ServerInKbps   results.Number `json:"server_in_kbps"`
}

// Kbps returns the bit rate of packets of that mean length.
func Kbps(perSecond, bytes float64) results.Number {
	return results.Number(perSecond * bytes * 8 / 1000)
}

// Capacity takes the packet rates of active play, and the packets to the server, from the nearest capture.
func (m *Model) Capacity(players, mtu int) Capacity {
	packets, mean := m.Predict(players)
	nearest := m.Nearest(players)
	overhead, up := float64(nearest.Overhead()), m.ToServer.active(nearest.ToServer.Lengths())
	c := Capacity{
		Players: players, Basis: m.Basis(), Extrapolated: m.extrapolates(players),
		MeanBytes: results.Number(mean), P99Bytes: results.Number(packets.Quantile(0.99)),
		ShareAboveMTU:  results.Number(packets.ShareAbove(mtu - nearest.Overhead())),
		ClientDownKbps: Kbps(nearest.ToClient.ActivePerSecond(), mean+overhead), ClientUpKbps: Kbps(nearest.ToServer.ActivePerSecond(), up.Mean()+overhead),
	}
	c.MeanCI95 = results.Undefined()
	if c.Basis == OnLine {
		c.MeanCI95 = m.Line.ci95At(float64(players))
	}
	if c.P99Bytes >= lengths.Ceiling {
		c.P99Bytes = results.Undefined()
	}
	c.ServerOutKbps = results.Number(players) * c.ClientDownKbps
	c.ServerInKbps = results.Number(players) * c.ClientUpKbps
	return c
}
