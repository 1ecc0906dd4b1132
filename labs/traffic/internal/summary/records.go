package summary

import (
	"slices"

	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// figures are a row's, by their columns' names.
type figures map[string]results.Number

// record leaves the figures that a row lacks empty.
func record(basis, file, direction string, own figures) present.Record {
	cells := present.Record{present.TextCell("basis", basis), present.TextCell("file", file), present.TextCell("direction", direction)}
	for _, column := range []string{
		"players", "packets", "packets_per_s", "median_gap_ms", "mean_bytes",
		"mean_bytes_ci95", "p99_bytes", "share_above_mtu", "payload_kbps", "kbps", "server_kbps",
		"predicted_mean_bytes", "d", "d_low", "d_high",
	} {
		figure, has := own[column]
		if !has {
			figure = results.Undefined()
		}
		cells = append(cells, present.NumberCell(column, figure))
	}
	return cells
}

// records has a row for each direction of each capture, and then of each forecast.
func (d document) records() []present.Record {
	var records []present.Record
	for _, c := range d.Captures {
		up, down := c.figures(c.ToServer), c.figures(c.ToClient)
		if d.Model != nil {
			if i := slices.IndexFunc(d.Model.Checks, func(check model.Check) bool { return check.File == c.File }); i >= 0 {
				check := d.Model.Checks[i]
				down["predicted_mean_bytes"], down["d"], down["d_low"], down["d_high"] = check.PredictedMean, check.D, check.DLow, check.DHigh
			}
		}
		records = append(records, record("captured", c.File, "to_server", up), record("captured", c.File, "to_client", down))
	}
	for _, c := range d.Capacity {
		players := results.Number(c.Players)
		records = append(records,
			record(string(c.Basis), "", "to_server", figures{"players": players, "kbps": c.ClientUpKbps, "server_kbps": c.ServerInKbps}),
			record(string(c.Basis), "", "to_client", figures{
				"players": players, "mean_bytes": c.MeanBytes, "mean_bytes_ci95": c.MeanCI95, "p99_bytes": c.P99Bytes,
				"share_above_mtu": c.ShareAboveMTU, "kbps": c.ClientDownKbps, "server_kbps": c.ServerOutKbps,
			}))
	}
	return records
}

func (c captureDocument) figures(of pooledDocument) figures {
	own := figures{
		"packets": results.Number(of.Packets), "packets_per_s": of.PerSecond, "median_gap_ms": of.MedianGapMS, "mean_bytes": of.MeanBytes,
		"p99_bytes": results.Number(of.P99Bytes), "share_above_mtu": of.ShareAboveMTU, "payload_kbps": of.PayloadKbps, "kbps": of.Kbps,
	}
	if c.Players != nil {
		own["players"] = results.Number(*c.Players)
	}
	return own
}
