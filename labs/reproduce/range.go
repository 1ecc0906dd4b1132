package reproduce

import (
	"context"
	"fmt"
	"math"
	"slices"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/results"
	"saucerhunt/results/figure"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
	"saucerhunt/results/table"
	"saucerhunt/results/vary"
	"saucerhunt/results/webpage"
)

// A rangeStudy is a model player in the conditions of McNeil and Beyler's study, and in those that it left untried.
type rangeStudy struct {
	games int
	grids []rangeGrid
}

type rangeGrid struct {
	axes       vary.Axes
	sweep      *sim.Sweep
	conditions []results.RangeCondition
}

// A setting picks a condition. Latencies are round trips, so the study's are 200, 400 and 600.
type setting struct {
	latency, jitter, size, speed float64
	novice                       bool
}

const (
	studySize, studySpeed = 40, 300
	// H4's target is smaller and faster, and a player with no compensation still has hits to count.
	smallSize, fastSpeed = 30, 400
	middleLatency        = 400
	// added is how much latency, or jitter, H5 adds to the middle latency.
	added = 100
)

func usual(latency float64) setting {
	return setting{latency: latency, size: studySize, speed: studySpeed}
}

func studyLatencies() []float64 { return []float64{200, 400, 600} }

func techniques() []game.Compensation {
	return []game.Compensation{game.Prediction, game.TimeWarp, game.Both}
}

// newRangeStudy plays a tenth of the games, since each goes through a client and a server.
func newRangeStudy(games int) (rangeStudy, error) {
	const fewest = 10
	s := rangeStudy{games: max(games/10, min(games, fewest))}
	middle := fmt.Sprint("network.latency_ms=", middleLatency)
	for _, varied := range [][]string{
		{"player.lead_latency=true,false", "network.latency_ms=0:600:200"},
		{middle, fmt.Sprint("range.target_px=", smallSize), fmt.Sprint("range.speed_px_per_s=", fastSpeed)},
		{fmt.Sprint("network.latency_ms=", middleLatency+added)},
		{middle, fmt.Sprint("network.jitter_ms=", added)},
	} {
		grid, err := configs.LoadGrid(netplay.DefaultRangeConfig(), "range", nil, append(varied, game.CompensationKey+"=none,prediction,timewarp,both"))
		if err != nil {
			return s, err
		}
		conditions, err := grid.Configs()
		if err != nil {
			return s, err
		}
		sweep, err := sim.NewSweep(grid.Axes, conditions)
		if err != nil {
			return s, err
		}
		s.grids = append(s.grids, rangeGrid{axes: grid.Axes, sweep: sweep})
	}
	return s, nil
}

func (s rangeStudy) played() (games int64) {
	for _, grid := range s.grids {
		games += int64(grid.axes.Size() * s.games)
	}
	return games
}

func (s rangeStudy) play(ctx context.Context, grid int, options headless.Options) error {
	options.Games = s.games
	err := s.grids[grid].sweep.Play(ctx, 1, options, nil)
	s.grids[grid].conditions = s.grids[grid].sweep.Result(options.Seed).Conditions
	return err
}

func (s rangeStudy) conditions() []results.RangeCondition {
	return slices.Concat(lists.Each(s.grids, func(g rangeGrid) []results.RangeCondition { return g.conditions })...)
}

func (s rangeStudy) at(where setting, compensation game.Compensation) results.RangeCondition {
	all := s.conditions()
	return all[slices.IndexFunc(all, func(c results.RangeCondition) bool {
		return c.Compensation == string(compensation) &&
			where == setting{c.Setting.LatencyMS, c.Setting.JitterMS, c.Setting.TargetPX, c.Setting.SpeedPXPerS, !c.Setting.LeadLatency}
	})]
}

func (s rangeStudy) scale() string {
	return fmt.Sprintf("Simulation: a model player, and no person, played %s of McNeil and Beyler's target range, %s under each condition. "+
		"The model has not been validated against people.", present.Counted(s.played(), "game"), present.Count(s.games))
}

func (s rangeStudy) records() []present.Record {
	return lists.Each(s.conditions(), func(c results.RangeCondition) present.Record {
		return slices.Concat(present.Record{
			present.TextCell("player", "simulated"), present.ValueCell("lead_latency", vary.Value(fmt.Sprint(c.Setting.LeadLatency))),
			number("latency_ms", c.Setting.LatencyMS), number("jitter_ms", c.Setting.JitterMS),
			number("target_px", c.Setting.TargetPX), number("speed_px_per_s", c.Setting.SpeedPXPerS),
		}, report.RangeRecords(results.RangeSweep{Games: s.games, Conditions: []results.RangeCondition{c}})[0])
	})
}

func (s rangeStudy) verdictsTable() table.Table {
	all := s.hypotheses()
	return table.Table{
		present.WordsOf("The study's hypothesis", all, func(h hypothesis) string { return h.Name + ". " + h.Says }),
		present.WordsOf("In simulation", all, func(h hypothesis) string { return string(h.Verdict) }),
	}
}

func (s rangeStudy) section() webpage.Section {
	all, verdicts := s.hypotheses(), s.verdictsTable()
	verdicts[1].Strong = true
	return section("Prediction and time warp, in simulation",
		text(s.scale(),
			"Their study, “Impact of Latency on The Player in Online Games”, had people play at 100, 200 and 300 ms one way, which are round trips of 200, 400 and 600 ms. "+
				"A verdict here says what follows from the model's assumptions. The chief one is whether it aims ahead by the latency when nothing hides that: "+
				"the practised model does, and the novice does not. Figures are the practised model's unless they say otherwise."),
		table.Page{append(verdicts,
			present.WordsOf("With people", all, func(h hypothesis) string { return h.Study }),
			present.WordsOf("The model", all, func(h hypothesis) string { return h.Ours }),
			present.WordsOf("Rule", all, func(h hypothesis) string { return h.Rule }))},
		s.figure())
}

func (s rangeStudy) figure() figure.Figure {
	chart := func(label string, novice bool, of func(results.RangeCondition) results.Estimate) figure.Chart {
		c := figure.Chart{
			Title: prose.Either(novice, "Novice model", "Practised model"), X: figure.Axis{Label: "Round trip, ms"},
			Y: figure.Axis{Label: label, Includes: []float64{0}, Bounds: &figure.Bounds{High: math.Inf(1)}},
		}
		for _, compensation := range append([]game.Compensation{game.NoCompensation}, techniques()...) {
			series := figure.Series{Name: string(compensation), Joined: true}
			for _, latency := range append([]float64{0}, studyLatencies()...) {
				where := usual(latency)
				where.novice = novice
				series.Points = append(series.Points, present.PointAt(latency, of(s.at(where, compensation))))
			}
			c.Series = append(c.Series, series)
		}
		return c
	}
	score := func(c results.RangeCondition) results.Estimate { return c.Points }
	accuracy := func(c results.RangeCondition) results.Estimate { return present.InPercent(c.Accuracy) }
	return figure.Figure{
		Name: "range-simulated", Title: "Simulation: a model player on the target range", Caption: present.ErrorBars,
		Panels: slices.Concat(
			figure.SharingY(chart("Score", false, score), chart("Score", true, score)),
			figure.SharingY(chart("Accuracy %", false, accuracy), chart("Accuracy %", true, accuracy))),
	}
}
