package configs

import (
	"cmp"
	"fmt"
	"math/big"
	"reflect"
	"strconv"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
)

// decodeAxis reads a [sweep] key's value: a list, or text as --vary takes it.
func decodeAxis(target setting, value any) (vary.Axis, error) {
	if text, isText := value.(string); isText {
		return axisOf(target, strings.Split(text, ","))
	}
	items, err := itemsOf(target.key, value)
	if err != nil {
		return vary.Axis{}, err
	}
	return axisOf(target, items)
}

// axisOf reads items that are each a value of the setting, or a range of numbers.
func axisOf(target setting, items []string) (vary.Axis, error) {
	axis := vary.Axis{Key: target.key}
	if target.field.Name == "name" {
		return axis, schema.Errorf(target.key, "a name cannot be varied; vary another key")
	}
	scratch := target.field
	scratch.Value = reflect.New(target.field.Value.Type()).Elem()
	seen := map[vary.Value]bool{}
	for _, item := range items {
		texts, err := expand(strings.TrimSpace(item), scratch)
		if err != nil {
			return axis, schema.Errorf(target.key, "%s", err)
		}
		for _, text := range texts {
			if err := assign(target.key, parseValue(text, scratch), scratch); err != nil {
				return axis, err
			}
			if err := scratch.Check(target.key); err != nil {
				return axis, err
			}
			value := vary.Value(plainValue(scratch.Value))
			if seen[value] {
				return axis, schema.Errorf(target.key, "%s is listed twice; list each value once", printable(string(value)))
			}
			seen[value] = true
			axis.Values = append(axis.Values, value)
		}
		if err := checkSize(vary.Axes{axis}); err != nil {
			return axis, err
		}
	}
	if len(axis.Values) == 0 {
		return axis, schema.Errorf(target.key, "has no values; list some, or write from:to:step")
	}
	return axis, nil
}

// expand returns the values that one item stands for. A range is stepped in
// decimal, so that 0:0.3:0.1 ends on 0.3.
func expand(item string, field schema.Field) ([]string, error) {
	parts := strings.Split(item, ":")
	switch {
	case item == "":
		return nil, nil
	case len(parts) == 1 || !field.Value.CanInt() && !field.Value.CanFloat():
		return []string{item}, nil
	}
	var bounds []*big.Rat
	for _, part := range parts {
		if bound, isNumber := decimal(vary.Value(strings.TrimSpace(part))); isNumber {
			bounds = append(bounds, bound)
		}
	}
	if len(parts) != 3 || len(bounds) != 3 {
		return nil, fmt.Errorf("%q is no range; write from:to:step in numbers, as in 0:990:33", prose.Clip(item))
	}
	from, to, step := bounds[0], bounds[1], bounds[2]
	span := new(big.Rat).Sub(to, from)
	if step.Sign() == 0 || span.Sign()*step.Sign() < 0 {
		return nil, fmt.Errorf("%s never gets from its start to its end; write from:to:step, as in 0:990:33", printable(item))
	}
	steps := span.Quo(span, step)
	if steps.Cmp(big.NewRat(conditionLimit, 1)) >= 0 {
		return nil, fmt.Errorf("%s has more than the limit of %d values; take a larger step", printable(item), conditionLimit)
	}
	values := make([]string, new(big.Int).Quo(steps.Num(), steps.Denom()).Int64()+1)
	for i := range values {
		values[i] = plainDecimal(from)
		from.Add(from, step)
	}
	return values, nil
}

// decimal parses a value as an exact decimal. It goes through a float64, which bounds the exponent.
func decimal(value vary.Value) (*big.Rat, bool) {
	x, isNumber := value.Number()
	if !isNumber {
		return nil, false
	}
	return new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
}

func plainDecimal(x *big.Rat) string {
	nearest, _ := x.Float64()
	return strconv.FormatFloat(nearest, 'f', -1, 64)
}

// encodeAxis writes the values as TOML, and long even runs of them as ranges.
func encodeAxis(axis vary.Axis) string {
	const shortestRange = 5
	var items []string
	for values := axis.Values; len(values) > 0; {
		if length, step := evenRun(values); length >= shortestRange {
			items = append(items, fmt.Sprintf(`"%s:%s:%s"`, values[0], values[length-1], plainDecimal(step)))
			if length == len(axis.Values) {
				return items[0]
			}
			values = values[length:]
			continue
		}
		// An empty item would be skipped when read, so it gets quotes of its own.
		text, _ := cmp.Or(values[0], "''").MarshalJSON() // text always has a JSON form
		items = append(items, string(text))
		values = values[1:]
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// evenRun returns how many of the first values are evenly spaced numbers, and their spacing.
func evenRun(values []vary.Value) (length int, step *big.Rat) {
	var last *big.Rat
	for _, value := range values {
		next, isNumber := decimal(value)
		if !isNumber {
			break
		}
		if last != nil {
			gap := last.Sub(next, last)
			if step != nil && step.Cmp(gap) != 0 {
				break
			}
			step = gap
		}
		last = next
		length++
	}
	return length, step
}
