package configs

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/numeric"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
)

// flowsOf returns a config's [[flow]] tables, to be changed in place.
func flowsOf(root reflect.Value) []link.FlowConfig {
	if field := root.FieldByName("Flows"); field.IsValid() {
		flows, _ := reflect.TypeAssert[[]link.FlowConfig](field)
		return flows
	}
	return nil
}

// readFits replaces each flow's fit with its worth_curve, so that whatever stores the config needs no other file.
func readFits(root reflect.Value, pathOf func(string) string) error {
	flows := flowsOf(root)
	for i, flow := range flows {
		if flow.Fit == "" {
			continue
		}
		curve, err := fittedCurve(pathOf(flow.Fit), flow)
		if err != nil {
			return schema.Errorf(schema.EntryKey("flow", i, flow.Name)+".fit", "%q: %s", flow.Fit, err)
		}
		flows[i].WorthCurve, flows[i].Fit, flows[i].FitGroup = curve, "", ""
	}
	return nil
}

// fittedCurve keeps only the fit's shape, since the flow's impact is its worth with no delay.
func fittedCurve(path string, flow link.FlowConfig) (string, error) {
	const sizeLimit = 16 << 20
	text, err := fileio.ReadText(path, sizeLimit)
	if err != nil {
		return "", err
	}
	fits, err := uplink.ReadFits(strings.NewReader(text), time.Millisecond)
	if err != nil {
		return "", err
	}
	var columns struct {
		X  string
		By []string
	}
	_ = json.Unmarshal([]byte(text), &columns) // ReadFits has read it
	if !regexp.MustCompile(`(?i)(^|[^a-z])(ms|msec|millis|milliseconds)($|[^a-z])|(?-i:[a-z]M[sS]$)`).MatchString(columns.X) {
		return "", fmt.Errorf("its delays are of a column named %q, which does not say that they are in ms; name it like delay_ms, and fit again", prose.Clip(columns.X))
	}
	names := slices.Sorted(maps.Keys(fits))
	group := cmp.Or(flow.FitGroup, flow.Name)
	if flow.FitGroup == "" && len(columns.By) == 0 {
		group = names[0]
	}
	fit, found := fits[group]
	switch {
	case !found:
		return "", fmt.Errorf("has no group named %q; set fit_group to one of %s", prose.Clip(group), prose.FirstFew(names))
	case fit.Line.PerSecond >= 0 || fit.Line.Base <= 0:
		return "", fmt.Errorf("the outcome of %q does not start above 0 and fall with delay; fit one of which more is better", prose.Clip(group))
	}
	points := lists.Each(fit.Curve, func(p uplink.Point) string {
		return fmt.Sprintf("%v:%.4g", numeric.Millis(p.Delay.Round(time.Microsecond)), float64(p.Impact)/float64(fit.Curve[0].Impact))
	})
	return strings.Join(points, " "), nil
}
