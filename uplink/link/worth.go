package link

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode"

	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
)

// ImpactsPerPoint is the unit of a link's impacts: a billionth of a point.
const ImpactsPerPoint uplink.Impact = 1e9

// Curve returns a checked flow's worth against delay.
func (c FlowConfig) Curve() uplink.Curve {
	if c.WorthCurve == "" {
		return c.Line().Curve()
	}
	curve, _ := c.parseCurve() // checkWorth reports its error
	return curve
}

// Line returns a checked flow's worth against delay. For a worth_curve, it is the line through the delay at which half of the whole fall is done.
func (c FlowConfig) Line() uplink.Line {
	if c.WorthCurve == "" {
		base := math.Round(c.Impact * float64(ImpactsPerPoint))
		return uplink.Line{Base: uplink.Impact(base), PerSecond: -uplink.Impact(math.Round(base * 1000 / c.WorthlessAfterMS))}
	}
	curve := c.Curve()
	first, last := curve[0], curve[len(curve)-1]
	half := (first.Impact - last.Impact) / 2
	ms := sort.Search(int(last.Delay.Milliseconds()), func(ms int) bool { return curve.At(time.Duration(ms)*time.Millisecond) <= first.Impact-half })
	return uplink.Line{Base: first.Impact, PerSecond: -half * 1000 / uplink.Impact(max(1, ms))}
}

// Life returns the delay from which a checked flow's messages are worth nothing, or 0 if there is none.
func (c FlowConfig) Life() time.Duration {
	if c.WorthCurve == "" {
		return numeric.FromMillis(c.WorthlessAfterMS)
	}
	for _, point := range c.Curve() {
		if point.Impact == 0 {
			return max(1, point.Delay)
		}
	}
	return 0
}

func (c FlowConfig) parseCurve() (uplink.Curve, error) {
	const longestMS, largestShare = 3_600_000, 100
	var curve uplink.Curve
	for pair := range strings.FieldsFuncSeq(c.WorthCurve, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		msText, shareText, _ := strings.Cut(pair, ":")
		ms, msErr := strconv.ParseFloat(msText, 64)
		share, shareErr := strconv.ParseFloat(shareText, 64)
		if inRange := ms >= 0 && ms <= longestMS && share >= 0 && share <= largestShare; msErr != nil || shareErr != nil || !inRange {
			return nil, fmt.Errorf("%q is not a delay of up to an hour in ms and a share from 0 to %d, as in 100:0.8", prose.Clip(pair), largestShare)
		}
		point := uplink.Point{Delay: numeric.FromMillis(ms), Impact: uplink.Impact(math.Round(share * c.Impact * float64(ImpactsPerPoint)))}
		if n := len(curve); n > 0 && (point.Delay <= curve[n-1].Delay || point.Impact > curve[n-1].Impact) {
			return nil, fmt.Errorf("at %s, the delay must be longer than the one before, and the share no greater", prose.Clip(pair))
		}
		curve = append(curve, point)
	}
	if len(curve) < 2 {
		return nil, errors.New(`needs two points or more, as in "0:1 300:0"`)
	}
	return curve, nil
}

func (c FlowConfig) checkWorth(key string) error {
	switch {
	case c.Fit != "" || c.FitGroup != "":
		return schema.Errorf(key+".fit", "has not been read; give it in a config's file or with --set, beside any fit_group")
	case c.WorthCurve == "" && c.WorthlessAfterMS == 0:
		return schema.Errorf(key+".worthless_after_ms", "is missing; add it, as a number from 1 to 3600000, or else a worth_curve or a fit")
	case c.WorthCurve == "":
		return nil
	}
	if _, err := c.parseCurve(); err != nil {
		return schema.Errorf(key+".worth_curve", "%s", err)
	}
	return nil
}
