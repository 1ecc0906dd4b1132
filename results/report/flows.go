package report

import (
	"fmt"
	"strings"

	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
	"saucerhunt/results/table"
)

// flowsTable has a row for each background flow of each run.
func flowsTable(runs ...results.Run) table.Page {
	type row struct {
		policy string
		results.Flow
	}
	var rows []row
	for i := range runs[0].Flows {
		for _, run := range runs {
			rows = append(rows, row{run.Name(), run.Flows[i]})
		}
	}
	if rows == nil {
		return nil
	}
	share := func(header string, of func(row) int64) table.Column {
		return present.ColumnOf(header, rows, func(r row) string { return present.Fixed(100*results.Number(of(r))/results.Number(r.Messages), 1) })
	}
	columns := table.Table{present.WordsOf("Flow", rows, func(r row) string { return r.Name })}
	if len(runs) > 1 {
		columns = append(columns, present.WordsOf(termsOf(runs[0]).header, rows, func(r row) string { return r.policy }))
		columns[1].Names = true
	}
	return table.Page{append(columns,
		present.ColumnOf("Mean\nwait ms", rows, func(r row) string { return present.Fixed(r.MeanWaitMS, 1) }),
		present.ColumnOf("Longest", rows, func(r row) string { return present.Fixed(r.LongestWaitMS, 1) }),
		share("Dropped\n%", func(r row) int64 { return r.Dropped }),
		share("Lost\n%", func(r row) int64 { return r.Lost }),
		share("Never\nsent %", func(r row) int64 { return r.Unsent }),
		present.EstimateColumn("Worth in\npoints a game", lists.Each(rows, func(r row) results.Estimate { return r.Worth })),
	)}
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
