package report

import (
	"slices"
	"strconv"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

func recordsOf(run results.Run) []present.Record {
	return lists.Each(run.Weapons, func(weapon results.Weapon) present.Record {
		return slices.Concat(
			present.Record{
				present.TextCell("policy", run.Policy),
				present.TextCell("weapon", weapon.Name),
				present.CountCell("games", run.Games),
			},
			extentCells(run.Seed, run.Partial),
			present.Record{
				present.CountCell("shots", weapon.Shots),
				present.CountCell("hits", weapon.Hits),
				present.CountCell("misses", weapon.Misses),
				present.CountCell("beaten", weapon.Beaten),
				present.CountCell("lost", weapon.Lost),
			},
			present.EstimateCells("accuracy", weapon.Accuracy),
			present.EstimateCells("points", weapon.Points),
			present.EstimateCells("total_points", run.Points),
			present.Record{
				present.NumberCell("wait_mean_ms", weapon.WaitMS.Mean),
				present.NumberCell("wait_p95_ms", weapon.WaitMS.P95),
				present.NumberCell("wait_max_ms", weapon.WaitMS.Max),
				present.NumberCell("contended_share", run.Uplink.ContendedShare),
				present.CountCell("max_depth", run.Uplink.MaxDepth),
			},
			flowCells(run.Flows))
	})
}

// comparisonRecords adds each weapon's line and its policy's gains, empty where there are none.
func comparisonRecords(comparison results.Comparison) []present.Record {
	undefined, differences := results.Undefined(), withBaseline(comparison.Differences)
	noGain := differences[0].Gain

	var records []present.Record
	for i, run := range comparison.Runs {
		difference := differences[i]
		var player present.Record
		if run.ByPlayer {
			player = present.Record{present.TextCell("player", run.Player)}
			difference.NoGap, difference.SaucersSurvive = noGain, noGain
		}
		for weapon, row := range recordsOf(run) {
			line := results.Line{Intercept: undefined, SlopePerMS: undefined}
			if run.Lines != nil {
				line = run.Lines[weapon]
			}
			records = append(records, slices.Concat(player, row,
				present.Record{present.NumberCell("intercept", line.Intercept), present.NumberCell("slope_per_ms", line.SlopePerMS)},
				present.EstimateCells("gain_points", difference.Points),
				present.EstimateCells("gain_percent", difference.Percent),
				present.Record{present.NumberCell("p", difference.P)},
				present.EstimateCells("no_gap_gain_points", difference.NoGap.Points),
				present.EstimateCells("saucers_survive_gain_points", difference.SaucersSurvive.Points),
				present.Record{present.NumberCell("p_holm", difference.PHolm)},
				boundCells(comparison.Bound, run),
			))
		}
	}
	return records
}

// withBaseline returns a difference for each run. The baseline's is undefined.
func withBaseline(differences []results.Difference) []results.Difference {
	undefined := results.Undefined()
	noEstimate := results.Estimate{Mean: undefined, CI95: undefined}
	noGain := results.Gain{Points: noEstimate, Percent: noEstimate, P: undefined}
	return append([]results.Difference{{Gain: noGain, NoGap: noGain, SaucersSurvive: noGain, PHolm: undefined}}, differences...)
}

// extentCells say which games a row is of. The seed is text, since a JSON number keeps only 53 bits.
func extentCells(seed uint64, partial bool) present.Record {
	return present.Record{present.TextCell("seed", strconv.FormatUint(seed, 10)), present.BoolCell("partial", partial)}
}
