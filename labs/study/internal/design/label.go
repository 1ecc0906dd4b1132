package design

import (
	"slices"
	"strings"

	"saucerhunt/results/present"
	"saucerhunt/results/vary"
)

// Label names a combination of levels. It leaves out the factor whose index is without; −1 leaves out none.
func (p Plan) Label(levels []string, without int) string {
	var parts []string
	for i, level := range levels {
		if i != without {
			parts = append(parts, labelOf(p.Factors[i].Key, level))
		}
	}
	return strings.Join(parts, ", ")
}

// SharedLabel names the levels that some conditions have in common.
func (p Plan) SharedLabel(conditions []int) string {
	var parts []string
	for f, level := range p.Conditions[conditions[0]].Levels {
		if !slices.ContainsFunc(conditions, func(c int) bool { return p.Conditions[c].Levels[f] != level }) {
			parts = append(parts, labelOf(p.Factors[f].Key, level))
		}
	}
	return strings.Join(parts, ", ")
}

// labelOf writes a word as it is, and a figure with its key: "timewarp", "200 ms", "target_px 40".
func labelOf(key, level string) string {
	if _, isNumber := vary.Value(level).Number(); key == NamedKey || !isNumber && level != "true" && level != "false" {
		return level
	}
	if key == LatencyKey {
		return level + " ms"
	}
	_, name, _ := strings.Cut(key, ".")
	if stem, isTime := strings.CutSuffix(name, "_ms"); isTime {
		return stem + " " + level + " ms"
	}
	return name + " " + level
}

// Cells returns a condition's name and levels for a tidy table. They are empty for −1.
func (p Plan) Cells(condition int) present.Record {
	c := Condition{Levels: make([]string, len(p.Factors))}
	if condition >= 0 {
		c = p.Conditions[condition]
	}
	record := present.Record{present.TextCell("condition", c.Name)}
	for i, factor := range p.Factors {
		record = append(record, present.ValueCell(factor.Key, vary.Value(c.Levels[i])))
	}
	return record
}
