package summary

import (
	"fmt"
	"strconv"

	"saucerhunt/internal/prose"
	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// A way is one direction of a capture, which is known by its place in the list.
type way struct {
	capture int
	to      string
	pooledDocument
}

func (d document) trafficTable() table.Table {
	var rows []way
	for i, c := range d.Captures {
		rows = append(rows, way{i + 1, "server", c.ToServer})
	}
	for i, c := range d.Captures {
		rows = append(rows, way{i + 1, "client", c.ToClient})
	}
	number := present.ColumnOf("Capture", rows, func(w way) string { return strconv.Itoa(w.capture) })
	number.Names = true
	return table.Table{
		present.WordsOf("To", rows, func(w way) string { return w.to }), number,
		present.ColumnOf("Packets", rows, func(w way) string { return present.Count(w.Packets) }),
		present.ColumnOf("Each\nsecond", rows, func(w way) string { return present.Fixed(w.PerSecond, 1) }),
		present.ColumnOf("Gap ms\nmedian", rows, func(w way) string { return present.Fixed(w.MedianGapMS, 1) }),
		present.ColumnOf("Gap ms\n5% to 95%", rows, func(w way) string {
			return prose.Either(w.P5GapMS.Defined(), present.Fixed(w.P5GapMS, 1)+"–"+present.Fixed(w.P95GapMS, 1), present.None)
		}),
		present.ColumnOf("Bytes\nmean", rows, func(w way) string { return present.Fixed(w.MeanBytes, 1) }),
		present.ColumnOf("Bytes\nleast", rows, func(w way) string { return present.Count(w.MinBytes) }),
		present.ColumnOf("Bytes\n99%", rows, func(w way) string { return present.Count(w.P99Bytes) }),
		present.ColumnOf("kbit/s\npayload", rows, func(w way) string { return present.Fixed(w.PayloadKbps, 1) }),
		present.ColumnOf("kbit/s with\nIP and UDP", rows, func(w way) string { return present.Fixed(w.Kbps, 1) }),
	}
}

func clientsTable(c captureDocument) table.Table {
	columns := table.Table{present.WordsOf("Client", c.Clients, func(c clientDocument) string { return c.Address })}
	add := func(to string, of func(clientDocument) directionDocument) {
		columns = append(columns,
			present.ColumnOf(to+"\npackets", c.Clients, func(c clientDocument) string { return present.Count(of(c).Packets) }),
			present.ColumnOf(to+"\nmean bytes", c.Clients, func(c clientDocument) string { return present.Fixed(of(c).MeanBytes, 1) }),
			present.ColumnOf(to+" median\ngap ms", c.Clients, func(c clientDocument) string { return present.Fixed(of(c).MedianGapMS, 1) }))
	}
	add("Up", func(c clientDocument) directionDocument { return c.ToServer })
	add("Down", func(c clientDocument) directionDocument { return c.ToClient })
	return columns
}

func (d document) partsTable() table.Table {
	rows := []model.Parts{d.Model.ToServer, d.Model.ToClient}
	whence := map[bool]string{false: " (estimated)", true: " (given)"}
	return table.Table{
		{Header: "Packets", Words: true, Cells: []string{"to the server, V", "to a client, X"}},
		present.ColumnOf("Header bytes", rows, func(p model.Parts) string { return strconv.Itoa(p.HeaderBytes) + whence[p.HeaderGiven] }),
		present.ColumnOf("Keep-alives", rows, func(p model.Parts) string {
			if p.KeepAliveShare == 0 {
				return "none" + whence[p.KeepAliveGiven]
			}
			return fmt.Sprintf("%s, of up to %d bytes%s", present.PercentOf(p.KeepAliveShare), p.KeepAliveBytes, whence[p.KeepAliveGiven])
		}),
		present.ColumnOf("Mean of the rest", rows, func(p model.Parts) string { return present.Fixed(p.MeanVariable, 1) }),
	}
}

func (d document) checksTable() table.Table {
	rows := d.Model.Checks
	return table.Table{
		present.ColumnOf("Players", rows, func(c model.Check) string { return strconv.Itoa(c.Players) }),
		present.ColumnOf("Mean bytes\nobserved", rows, func(c model.Check) string { return present.Fixed(c.ObservedMean, 1) }),
		present.ColumnOf("Mean bytes\npredicted", rows, func(c model.Check) string { return present.Fixed(c.PredictedMean, 1) }),
		present.ColumnOf("Off by", rows, func(c model.Check) string {
			if c.Players == 2 && d.Model.MeanZ >= 0 {
				return "fitted"
			}
			return present.Fixed(100*c.MeanError, 1) + "%"
		}),
		present.ColumnOf("D", rows, func(c model.Check) string { return present.Fixed(c.D, 3) }),
		present.ColumnOf("95% interval", rows, func(c model.Check) string { return present.Fixed(c.DLow, 3) + "–" + present.Fixed(c.DHigh, 3) }),
		present.ColumnOf("D in the\npaper", rows, func(model.Check) string { return "0.03–0.05" }),
		present.WordsOf("Verdict", rows, func(c model.Check) string {
			switch {
			case c.Rejected:
				return "rejected"
			case c.Players == 2: // the model was fitted to this capture, which can reject it but not confirm it
				return "not a test"
			}
			return prose.Either(d.Model.Verdict == model.Supported, "fits", "not rejected")
		}),
	}
}

func (d document) capacityTable() table.Table {
	rows := d.Capacity
	whole := func(n results.Number) string {
		if !n.Defined() {
			return present.None
		}
		return present.Count(int64(n + 0.5))
	}
	return table.Table{
		present.ColumnOf("Players", rows, func(c model.Capacity) string { return present.Count(c.Players) }),
		present.WordsOf("Basis", rows, func(c model.Capacity) string {
			return string(c.Basis) + prose.Either(c.Extrapolated && d.Model.Line != nil, ", extrapolated", "")
		}),
		present.ColumnOf("Bytes\nmean", rows, func(c model.Capacity) string {
			if c.MeanCI95.Defined() {
				return whole(c.MeanBytes) + " ± " + whole(c.MeanCI95)
			}
			return whole(c.MeanBytes)
		}),
		present.ColumnOf("Bytes\n99%", rows, func(c model.Capacity) string { return whole(c.P99Bytes) }),
		present.ColumnOf("Above\nMTU", rows, func(c model.Capacity) string { return present.Fixed(100*c.ShareAboveMTU, 1) + "%" }),
		present.ColumnOf("Client\ndown\nkbit/s", rows, func(c model.Capacity) string { return present.Fixed(c.ClientDownKbps, 1) }),
		present.ColumnOf("Client\nup\nkbit/s", rows, func(c model.Capacity) string { return present.Fixed(c.ClientUpKbps, 1) }),
		present.ColumnOf("Server\nout\nkbit/s", rows, func(c model.Capacity) string { return whole(c.ServerOutKbps) }),
		present.ColumnOf("Server\nin\nkbit/s", rows, func(c model.Capacity) string { return whole(c.ServerInKbps) }),
	}
}
