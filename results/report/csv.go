package report

import (
	"slices"
	"strconv"

	"saucerhunt/internal/table"
	"saucerhunt/results"
)

// A record is one CSV row, with each cell beside its column's name.
type record []cell

type cell struct{ column, text string }

func linesOf(records []record) [][]string {
	lines := [][]string{each(records[0], func(c cell) string { return c.column })}
	for _, row := range records {
		lines = append(lines, each(row, func(c cell) string { return c.text }))
	}
	return lines
}

func countCell[N int | int64](column string, n N) cell {
	return cell{column, strconv.FormatInt(int64(n), 10)}
}

// numberCell leaves an undefined number empty.
func numberCell(column string, n results.Number) cell {
	if !n.Defined() {
		return cell{column, ""}
	}
	return cell{column, strconv.FormatFloat(float64(n), 'g', -1, 64)}
}

func estimateCells(column string, estimate results.Estimate) record {
	return record{numberCell(column, estimate.Mean), numberCell(column+"_ci95", estimate.CI95)}
}

func recordsOf(run results.Run) []record {
	return each(run.Weapons, func(weapon results.Weapon) record {
		return slices.Concat(
			record{
				{"policy", run.Policy},
				{"weapon", table.SpreadsheetText(weapon.Name)},
				countCell("games", run.Games),
				{"seed", strconv.FormatUint(run.Seed, 10)},
				{"partial", strconv.FormatBool(run.Partial)},
				countCell("shots", weapon.Shots),
				countCell("hits", weapon.Hits),
				countCell("misses", weapon.Misses),
				countCell("beaten", weapon.Beaten),
				countCell("lost", weapon.Lost),
			},
			estimateCells("accuracy", weapon.Accuracy),
			estimateCells("points", weapon.Points),
			estimateCells("total_points", run.Points),
			record{
				numberCell("wait_mean_ms", weapon.WaitMS.Mean),
				numberCell("wait_p95_ms", weapon.WaitMS.P95),
				numberCell("wait_max_ms", weapon.WaitMS.Max),
				numberCell("contended_share", run.Uplink.ContendedShare),
				countCell("max_depth", run.Uplink.MaxDepth),
			})
	})
}

// comparisonRecords adds each weapon's line and its policy's gains, empty where there are none.
func comparisonRecords(comparison results.Comparison) []record {
	undefined := results.Undefined()
	noEstimate := results.Estimate{Mean: undefined, CI95: undefined}
	noGain := results.Gain{Points: noEstimate, Percent: noEstimate, P: undefined}
	differences := append([]results.Difference{{Gain: noGain, NoGap: noGain, SaucersSurvive: noGain}}, comparison.Differences...)

	var records []record
	for i, run := range comparison.Runs {
		difference := differences[i]
		for weapon, row := range recordsOf(run) {
			line := results.Line{Intercept: undefined, SlopePerMS: undefined}
			if run.Lines != nil {
				line = run.Lines[weapon]
			}
			records = append(records, slices.Concat(row,
				record{numberCell("intercept", line.Intercept), numberCell("slope_per_ms", line.SlopePerMS)},
				estimateCells("gain_points", difference.Points),
				estimateCells("gain_percent", difference.Percent),
				record{numberCell("p", difference.P)},
				estimateCells("no_gap_gain_points", difference.NoGap.Points),
				estimateCells("saucers_survive_gain_points", difference.SaucersSurvive.Points),
			))
		}
	}
	return records
}
