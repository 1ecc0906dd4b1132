package reproduce

import (
	"fmt"
	"math"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/lists"
	"saucerhunt/results/figure"
	"saucerhunt/weapons"
)

// A weaponSet is a preset's weapons, and how long each one's bullet flies.
type weaponSet struct {
	preset   string
	weapons  []weapons.Config
	flightMS []float64
}

func taxonomyFigure(sets [][]weaponSet) figure.Figure {
	return figure.Figure{
		Name: "taxonomy", Title: "The taxonomy: precision, deadline and impact",
		Caption: "The weapons of our presets. A circle's area, and its number, is the weapon's damage; each chart has its own scales. " +
			"Towards the lower left, precision is high and the deadline tight. The paper holds that delay matters most there, and for large circles.",
		Panels: figure.SharingY(lists.Each(sets, taxonomyChart)...),
	}
}

func taxonomyChart(sets []weaponSet) figure.Chart {
	const largestRadius = 11
	chart := figure.Chart{
		X: figure.Axis{Label: "Deadline: flight time (ms)", LogTicks: []float64{100, 200, 500}},
		Y: figure.Axis{Label: "Precision: area of effect (cells)", Includes: []float64{-0.5, 10.5}}, LegendTitle: "Preset",
	}
	heaviest := 0.0
	for _, a := range sets {
		for _, weapon := range a.weapons {
			heaviest = max(heaviest, weapon.Damage)
		}
	}
	for _, a := range sets {
		series := figure.Series{Name: a.preset}
		for i, weapon := range a.weapons {
			point := figure.Point{
				X: a.flightMS[i], Y: weapon.AoE, Radius: largestRadius * math.Sqrt(weapon.Damage/heaviest), Label: fmt.Sprint(weapon.Name, " ", weapon.Damage),
			}
			// Weapons in one place share a label.
			if last := len(series.Points) - 1; last >= 0 && series.Points[last].X == point.X && series.Points[last].Y == point.Y {
				point.Label, series.Points[last].Label = series.Points[last].Label+", "+point.Label, ""
			}
			series.Points = append(series.Points, point)
			if point.X > 1000 {
				chart.X.LogTicks = []float64{100, 300, 1000, 3000}
			}
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}

// loadWeaponSets returns the presets to draw, a list for each chart.
func loadWeaponSets() ([][]weaponSet, error) {
	charts := [][]weaponSet{{{preset: "paper"}, {preset: "salvo"}}, {{preset: "arcade"}}}
	for _, chart := range charts {
		for i := range chart {
			config, err := configs.Load(hunt.DefaultConfig(), chart[i].preset)
			if err != nil {
				return nil, err
			}
			rules, err := game.NewRules(config.Config)
			if err != nil {
				return nil, err
			}
			chart[i].weapons = config.Weapons
			for id := range config.Weapons {
				chart[i].flightMS = append(chart[i].flightMS, 1000*rules.Time(rules.FlightTicks(weapons.ID(id))).Seconds())
			}
		}
	}
	return charts, nil
}
