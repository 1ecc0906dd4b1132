package configs

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/schema"
)

// A setting is a field that holds a value, with its whole dotted key.
type setting struct {
	key   string
	field schema.Field
}

// settings lists every key below a table that can be set.
func settings(key string, table reflect.Value) []setting {
	return settingsOf(key, schema.Fields(table))
}

func settingsOf(key string, fields []schema.Field) []setting {
	var all []setting
	for _, field := range fields {
		fieldKey := schema.Join(key, field.Name)
		switch {
		case field.IsTable():
			all = append(all, settingsOf(fieldKey, field.Fields())...)
		case field.IsList():
			for i := range field.Value.Len() {
				entry := field.Value.Index(i)
				all = append(all, settings(schema.EntryKey(fieldKey, i, schema.EntryName(entry)), entry)...)
			}
		default:
			all = append(all, setting{fieldKey, field})
		}
	}
	return all
}

func indexOfKey(all []setting, key string) int {
	return slices.IndexFunc(all, func(s setting) bool { return strings.EqualFold(s.key, key) })
}

// applyOverride carries out one KEY=VALUE, and returns the key.
func applyOverride(override string, root reflect.Value) (string, error) {
	if !strings.Contains(override, "=") {
		return "", fmt.Errorf("%s: has no value; write KEY=VALUE, as in network.latency_ms=100", printable(override))
	}
	detach(root)
	target, value, err := findSetting(override, root)
	if err != nil {
		return "", err
	}
	return target.key, assign(target.key, parseValue(value, target.field), target.field)
}

// findSetting splits KEY=VALUE.
func findSetting(text string, root reflect.Value) (_ setting, value string, _ error) {
	all := settings("", root)
	// A name inside the key may itself hold an equals sign, so try each.
	for at, r := range text {
		if r != '=' {
			continue
		}
		if i := indexOfKey(all, strings.TrimSpace(text[:at])); i >= 0 {
			return all[i], text[at+1:], nil
		}
	}
	key, _, _ := strings.Cut(text, "=")
	return setting{}, "", unknownKey(strings.TrimSpace(key), root)
}

// detach copies a config's lists, which it may share with the one that it was copied from.
// It reads no tags, since a sweep calls it for each condition.
func detach(table reflect.Value) {
	for i := range table.NumField() { //nolint:modernize // Fields builds each one's description, which is slow
		switch field := table.Field(i); {
		case field.Kind() == reflect.Struct:
			detach(field)
		case field.Kind() == reflect.Slice && field.Len() > 0 && field.CanSet():
			field.Set(reflect.AppendSlice(reflect.Zero(field.Type()), field))
		}
	}
}

// parseValue reads text as the field's type, or leaves it as text for assign to refuse.
func parseValue(text string, field schema.Field) any {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && text[0] == text[last] && strings.ContainsRune(`"'`, rune(text[0])) {
		text = text[1:last]
	}
	switch field.Value.Kind() {
	case reflect.String:
	case reflect.Bool:
		if truth, err := strconv.ParseBool(strings.ToLower(text)); err == nil {
			return truth
		}
	default:
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			return number
		}
	}
	return text
}

// unknownKey suggests the nearest key, or one of its keys if this one names a table.
func unknownKey(key string, root reflect.Value, otherKeys ...string) error {
	var keys, below []string
	for _, setting := range settings("", root) {
		keys = append(keys, setting.key)
		if strings.HasPrefix(strings.ToLower(setting.key), strings.ToLower(key)+".") {
			below = append(below, setting.key)
		}
	}
	if below != nil {
		return fmt.Errorf("%s: is a table; set one of its keys, such as %s", printable(key), below[min(1, len(below)-1)])
	}
	return &schema.UnknownKeyError{Key: printable(key), Nearest: nearestKey(key, append(keys, otherKeys...))}
}
