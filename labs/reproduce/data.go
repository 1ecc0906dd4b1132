package reproduce

import (
	"io"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/outdir"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// A dataset is a CSV file's name and rows.
type dataset struct {
	name    string
	records func(*Study) []present.Record
}

func datasets() []dataset {
	return []dataset{
		{"curves.csv", func(s *Study) []present.Record { return curveRecords(s.impact.curves, "accuracy") }},
		{"fits.csv", func(s *Study) []present.Record { return lists.Each(s.impact.curves, fitRecord) }},
		{"damage.csv", func(s *Study) []present.Record { return curveRecords(s.damages, "expected_impact") }},
		{"queues.csv", (*Study).queueRecords},
		{"salvo.csv", (*Study).salvoRecords},
		{"two-points.csv", func(s *Study) []present.Record { return lists.Each(s.impact.shortcuts(), shortcutRecord) }},
		{"range-simulated.csv", func(s *Study) []present.Record { return s.targets.records() }},
	}
}

// DataNames returns the names of the files that DataFiles returns.
func DataNames() []string { return lists.Each(datasets(), func(d dataset) string { return d.name }) }

// DataFiles returns the data behind every figure, as CSV.
func (s *Study) DataFiles() []outdir.File {
	return lists.Each(datasets(), func(d dataset) outdir.File {
		return present.FileOf(d.name, func(w io.Writer) error { return present.WriteCSV(w, d.records(s)) })
	})
}

func number(column string, x float64) present.Cell {
	return present.NumberCell(column, results.Number(x))
}

func curveRecords(curves []curve, measure string) []present.Record {
	var records []present.Record
	for _, c := range curves {
		for i, delay := range c.delays {
			records = append(records, slices.Concat(
				present.Record{number("speed", c.weapon.Speed), number("aoe", c.weapon.AoE), number("delay_ms", delay)},
				present.EstimateCells(measure, c.impacts[i]),
				present.Record{number("damage", c.weapon.Damage)}))
		}
	}
	return records
}

func fitRecord(c curve) present.Record {
	return present.Record{
		number("speed", c.weapon.Speed), number("aoe", c.weapon.AoE),
		present.NumberCell("slope_per_ms", results.Number(c.line.Slope)), present.NumberCell("intercept", results.Number(c.line.Intercept)),
		present.NumberCell("r", results.Number(c.line.R)), present.NumberCell("r2", results.Number(c.line.R*c.line.R)),
		present.NumberCell("exponential_scale", results.Number(c.exponential.Scale)),
		present.NumberCell("exponential_rate_per_ms", results.Number(c.exponential.Rate)),
		present.NumberCell("exponential_r2", results.Number(c.exponential.R2)),
	}
}

func (c policyPair) cells() present.Record {
	return slices.Concat(
		present.EstimateCells("fifo_points", c.fifo), present.EstimateCells("priority_points", c.priority),
		present.EstimateCells("gain_points", c.gain.Points), present.EstimateCells("gain_percent", c.gain.Percent),
		present.Record{present.NumberCell("p", c.gain.P)})
}

func (s *Study) queueRecords() []present.Record {
	var records []present.Record
	for _, variant := range s.queues {
		for t := range traits {
			for i, c := range variant.panels[t] {
				setting := present.Record{present.TextCell("variant", variant.id), present.TextCell("varied", t.key()), number("value", t.values()[i])}
				records = append(records, append(setting, c.cells()...))
			}
		}
	}
	return records
}

func (s *Study) salvoRecords() []present.Record {
	return lists.Each(s.salvos, func(c policyPair) present.Record {
		return append(present.Record{present.TextCell("variant", c.name)}, c.cells()...)
	})
}

func shortcutRecord(s twoPointFit) present.Record {
	return present.Record{
		number("second_delay_ms", s.delay), present.NumberCell("median_slope_error", s.slopeError), present.NumberCell("pairs_ranked_alike", s.agreement),
		present.NumberCell("median_rms_error", s.miss), present.NumberCell("full_fit_median_rms_error", s.fullMiss),
	}
}
