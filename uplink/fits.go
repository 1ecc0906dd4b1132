package uplink

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"time"
)

// A Fit is one action's fitted models. Their impacts are billionths of the outcome that was measured.
type Fit struct {
	Line Line
	// Curve is whichever of the line and the exponential fits the measurements better.
	Curve Curve
}

// ReadFits reads the JSON that 'saucerhunt fit' writes, and returns each group's
// fit by its name. The unit is that of the delays fitted, such as time.Millisecond.
func ReadFits(r io.Reader, unit time.Duration) (map[string]Fit, error) {
	var document struct {
		Version int `json:"format_version"`
		Fits    []struct {
			Group, Better string
			Linear        struct{ Slope, Intercept *float64 }
			Exponential   *struct{ Scale, Rate *float64 }
		}
	}
	if err := json.NewDecoder(r).Decode(&document); err != nil {
		return nil, fmt.Errorf("the fits are not JSON as 'saucerhunt fit --format json' writes it: %w", err)
	}
	switch {
	case document.Version != 1:
		return nil, fmt.Errorf("the fits are of format version %d, and this package reads version 1", document.Version)
	case len(document.Fits) == 0:
		return nil, errors.New("the JSON holds no fits; it must come from 'saucerhunt fit --format json'")
	case unit <= 0:
		return nil, errors.New("the fits' unit must be above 0")
	}
	const impactsPerOutcome, largest = 1e9, 1 << 60
	fits := map[string]Fit{}
	for _, group := range document.Fits {
		if group.Linear.Slope == nil || group.Linear.Intercept == nil {
			return nil, fmt.Errorf("%q has no line; measure it at two delays or more", group.Group)
		}
		base, perSecond := *group.Linear.Intercept*impactsPerOutcome, *group.Linear.Slope*impactsPerOutcome/unit.Seconds()
		if max(math.Abs(base), math.Abs(perSecond)) > largest {
			return nil, fmt.Errorf("%q has figures too large for an impact; measure it in a larger unit", group.Group)
		}
		fit := Fit{Line: Line{Base: Impact(math.Round(base)), PerSecond: Impact(math.Round(perSecond))}}
		fit.Curve = fit.Line.Curve()
		if e := group.Exponential; group.Better == "exponential" && e != nil && e.Scale != nil && e.Rate != nil && *e.Rate < 0 {
			fit.Curve = decay(min(*e.Scale*impactsPerOutcome, largest), float64(unit)/-*e.Rate)
		}
		fits[group.Group] = fit
	}
	return fits, nil
}

// decay tabulates an exponential, in steps of a tenth of its time constant, until under a thousandth is left.
func decay(impact, timeConstant float64) Curve {
	const steps, keptPerStep = 70, 0.9048374180359595 // e to the −0.1
	step := time.Duration(min(max(timeConstant/10, 1), float64(time.Hour)))
	curve := make(Curve, steps+1)
	for i := range curve {
		curve[i], impact = Point{Delay: step * time.Duration(i), Impact: Impact(impact)}, impact*keptPerStep
	}
	curve[steps].Impact = 0
	return curve
}
