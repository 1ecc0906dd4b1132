// Package summary reports captures and their model, as tables, plots and documents.
package summary

import (
	"saucerhunt/internal/lists"
	"saucerhunt/labs/traffic/internal/capture"
	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
)

// A document is the JSON, whose fields scripts rely on.
type document struct {
	FormatVersion int               `json:"format_version"`
	Captures      []captureDocument `json:"captures"`
	Model         *model.Model      `json:"model"`
	MTU           int               `json:"mtu"`
	Capacity      []model.Capacity  `json:"capacity"`
	Conclusion    string            `json:"conclusion"`
	Notes         []string          `json:"notes"`

	games []model.Game
}

type captureDocument struct {
	File          string            `json:"file"`
	Format        string            `json:"format"`
	Links         []string          `json:"links"`
	Players       *int              `json:"players"`
	Seconds       results.Number    `json:"seconds"`
	Server        string            `json:"server"`
	Why           string            `json:"why"`
	OverheadBytes int               `json:"overhead_bytes"`
	ToServer      pooledDocument    `json:"to_server"`
	ToClient      pooledDocument    `json:"to_client"`
	Copies        int               `json:"duplicate_packets"`
	Dropped       int               `json:"dropped_packets"`
	Clients       []clientDocument  `json:"clients"`
	Ignored       []capture.Ignored `json:"ignored"`
	Warnings      []string          `json:"warnings"`
}

type clientDocument struct {
	Address  string            `json:"address"`
	ToServer directionDocument `json:"to_server"`
	ToClient directionDocument `json:"to_client"`
}

// A directionDocument has rates for one client, and lengths of the UDP payload, keep-alives included.
type directionDocument struct {
	Packets     int            `json:"packets"`
	PerSecond   results.Number `json:"packets_per_s"`
	MeanBytes   results.Number `json:"mean_bytes"`
	MinBytes    int            `json:"min_bytes"`
	MaxBytes    int            `json:"max_bytes"`
	P5GapMS     results.Number `json:"p5_gap_ms"`
	MedianGapMS results.Number `json:"median_gap_ms"`
	P95GapMS    results.Number `json:"p95_gap_ms"`
	PayloadKbps results.Number `json:"payload_kbps"`
	Kbps        results.Number `json:"kbps"`
}

type pooledDocument struct {
	directionDocument
	SDBytes       results.Number `json:"sd_bytes"`
	MedianBytes   int            `json:"median_bytes"`
	P99Bytes      int            `json:"p99_bytes"`
	ShareAboveMTU results.Number `json:"share_above_mtu"`
}

// Of reports the games and their model, which may be nil, with a forecast for each number of players.
func Of(games []model.Game, m *model.Model, players []int, mtu int, notes []string) report.Report {
	d := document{FormatVersion: present.FormatVersion, Model: m, MTU: mtu, Capacity: []model.Capacity{}, games: games}
	d.Captures = lists.Each(games, d.describe)
	for _, n := range lists.Where(players, m.Forecasts) {
		d.Capacity = append(d.Capacity, m.Capacity(n, mtu))
	}
	d.Conclusion, d.Notes = Conclusion(m), append(append([]string{}, notes...), d.cautions()...)
	return report.Of(present.Parts{
		Page: d.page, Document: present.Ready[any](d), Records: d.records, Web: d.web, Notes: append([]string{d.Conclusion}, d.Notes...),
	})
}

func (d document) describe(g model.Game) captureDocument {
	direction := func(of *capture.Direction) directionDocument {
		return directionDocument{
			Packets: of.Packets, PerSecond: results.Number(of.PerSecond()), MeanBytes: results.Number(of.MeanBytes()), MinBytes: of.Shortest, MaxBytes: of.Longest,
			P5GapMS: results.Number(of.Gaps.QuantileMS(0.05)), MedianGapMS: results.Number(of.Gaps.QuantileMS(0.5)), P95GapMS: results.Number(of.Gaps.QuantileMS(0.95)),
			PayloadKbps: model.Kbps(of.PerSecond(), of.MeanBytes()), Kbps: model.Kbps(of.PerSecond(), of.MeanBytes()+float64(g.Overhead())),
		}
	}
	pooled := func(of *capture.Pooled) pooledDocument {
		all := of.Lengths().All()
		return pooledDocument{
			direction(&of.Direction), results.Number(all.SD()), all.Quantile(0.5), all.Quantile(0.99), results.Number(all.ShareAbove(d.MTU - g.Overhead())),
		}
	}
	c := captureDocument{
		File: g.File, Format: g.Format, Links: g.Links, Seconds: results.Number(g.Length.Seconds()),
		Server: g.Server.String(), Why: g.Why, OverheadBytes: g.Overhead(),
		ToServer: pooled(&g.ToServer), ToClient: pooled(&g.ToClient), Copies: g.Copies,
		Dropped: g.Dropped, Ignored: g.Ignored, Warnings: append([]string{}, g.Warnings...),
		Clients: lists.Each(g.Clients, func(c capture.Client) clientDocument {
			return clientDocument{c.Address.String(), direction(&c.ToServer), direction(&c.ToClient)}
		}),
	}
	if g.Players > 0 {
		c.Players = &g.Players
	}
	return c
}
