package report

import (
	"fmt"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// A flowRow is one flow in one run.
type flowRow struct {
	run string
	results.Flow
}

// flowRows returns a row for each flow of each run, and the columns that name them.
func flowRows(runs []results.Run) (rows []flowRow, names table.Table) {
	for i := range runs[0].Flows {
		for _, run := range runs {
			rows = append(rows, flowRow{run.Name(), run.Flows[i]})
		}
	}
	names = table.Table{present.WordsOf("Flow", rows, func(r flowRow) string { return r.Name })}
	if len(runs) > 1 {
		names = append(names, present.WordsOf(termsOf(runs[0]).header, rows, func(r flowRow) string { return r.run }))
		names[1].Names = true
	}
	return rows, names
}

func shareColumn(header string, rows []flowRow, of func(flowRow) int64) table.Column {
	return present.ColumnOf(header, rows, func(r flowRow) string { return present.Fixed(100*results.Number(of(r))/results.Number(r.Messages), 1) })
}

func flowWorthColumn(header string, rows []flowRow) table.Column {
	return present.EstimateColumn(header, lists.Each(rows, func(r flowRow) results.Estimate { return r.Worth }))
}

// flowsTable is for the background flows beside weapons.
func flowsTable(runs ...results.Run) table.Page {
	rows, names := flowRows(runs)
	if rows == nil {
		return nil
	}
	return table.Page{append(names,
		present.ColumnOf("Mean\nwait ms", rows, func(r flowRow) string { return present.Fixed(r.MeanWaitMS, 1) }),
		present.ColumnOf("Longest", rows, func(r flowRow) string { return present.Fixed(r.LongestWaitMS, 1) }),
		shareColumn("Dropped\n%", rows, func(r flowRow) int64 { return r.Dropped }),
		shareColumn("Lost\n%", rows, func(r flowRow) int64 { return r.Lost }),
		shareColumn("Never\nsent %", rows, func(r flowRow) int64 { return r.Unsent }),
		flowWorthColumn("Worth in\npoints a game", rows),
	)}
}

// agesTable is for flows alone.
func agesTable(runs ...results.Run) table.Table {
	rows, names := flowRows(runs)
	return append(names,
		present.ColumnOf("Age on arrival,\nmedian ms", rows, func(r flowRow) string { return present.Fixed(r.MedianAgeMS, 0) }),
		present.ColumnOf("95th\npercentile", rows, func(r flowRow) string { return present.Fixed(r.P95AgeMS, 0) }),
		shareColumn("Delivered\n%", rows, func(r flowRow) int64 { return r.Arrived }),
		flowWorthColumn("Worth a game", rows),
	)
}

func flowCells(flows []results.Flow) present.Record {
	var cells present.Record
	for _, flow := range flows {
		prefix, messages := "flow."+flow.Name+".", results.Number(flow.Messages)
		cells = append(cells,
			present.NumberCell(prefix+"wait_mean_ms", flow.MeanWaitMS), present.NumberCell(prefix+"wait_max_ms", flow.LongestWaitMS),
			present.NumberCell(prefix+"dropped_share", results.Number(flow.Dropped)/messages),
			present.NumberCell(prefix+"lost_share", results.Number(flow.Lost)/messages),
			present.NumberCell(prefix+"unsent_share", results.Number(flow.Unsent)/messages))
		cells = append(cells, present.EstimateCells(prefix+"worth", flow.Worth)...)
	}
	return cells
}

// costToFlows names each background flow that fares clearly worse under a policy than under one that scores less.
func costToFlows(runs []results.Run) string {
	const notable = 0.05
	var costs []string
	for _, run := range runs {
		for i, flow := range run.Flows {
			cost, worst := "", results.Number(notable)
			for _, other := range runs {
				if other.Points.Mean >= run.Points.Mean {
					continue
				}
				if share, of := lossAgainst(flow, other.Flows[i]); share > worst {
					cost = fmt.Sprintf("%s loses %s of its %s %s %s, against %s", flow.Name, present.PercentOf(share), of, termsOf(run).with, run.Name(), other.Name())
					worst = share
				}
			}
			if cost != "" {
				costs = append(costs, cost)
			}
		}
	}
	if costs == nil {
		return ""
	}
	return "Other traffic pays for some of these points: " + strings.Join(costs, "; ") + "."
}

// lossAgainst returns the larger of the shares of its worth and of its messages that a flow loses.
func lossAgainst(flow, other results.Flow) (share results.Number, of string) {
	share, of = 1-results.Number(flow.Arrived)/results.Number(max(1, other.Arrived)), "messages"
	if other.Arrived < results.FewestEvents {
		share = 0
	}
	if worth := 1 - flow.Worth.Mean/other.Worth.Mean; worth > share && flow.Worth.Mean+flow.Worth.CI95 < other.Worth.Mean-other.Worth.CI95 {
		return worth, "worth"
	}
	return share, of
}
