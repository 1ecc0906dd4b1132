package configs

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
)

// assign stores a parsed value in a field, if it is of the field's type.
func assign(key string, value any, field schema.Field) error {
	number, isNumber := asNumber(value)
	text, isText := value.(string)
	truth, isBool := value.(bool)
	switch kind := field.Value.Kind(); {
	case kind == reflect.Float64 && isNumber:
		field.Value.SetFloat(number + 0) // −0 becomes 0
	case kind == reflect.Int && isNumber && number == math.Trunc(number) && math.Abs(number) <= math.MaxInt32:
		field.Value.SetInt(int64(number))
	case kind == reflect.Bool && isBool:
		field.Value.SetBool(truth)
	case kind == reflect.String && isText:
		for _, choice := range field.Choices() {
			if strings.EqualFold(choice, strings.TrimSpace(text)) {
				text = choice
			}
		}
		field.Value.SetString(text)
	default:
		return schema.Errorf(key, "%s is not allowed; use %s", describe(value), field.Wants())
	}
	if field.Unset() {
		return field.Check(key) // which a later check would take for left out
	}
	return nil
}

func asNumber(value any) (float64, bool) {
	if whole, ok := value.(int64); ok {
		return float64(whole), true
	}
	number, ok := value.(float64)
	return number, ok
}

// describe names a parsed value in an error.
func describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("the text %q", prose.Clip(value))
	case int64, float64, bool:
		return fmt.Sprint(value)
	case tomlTable:
		return "a table"
	case []any, []tomlTable:
		return "a list"
	default:
		return "a date or time"
	}
}
