package configs

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
)

const commentWidth = 98

// Encode writes a checked config as TOML, with every key and its meaning, under
// an opening comment. Load reads it back unchanged.
func Encode[C Config](config C, comment string) []byte {
	var out strings.Builder
	for line := range strings.Lines(comment) {
		fmt.Fprintln(&out, strings.TrimSpace("# "+line))
	}
	fmt.Fprintf(&out, "%s = %d\n", formatVersionKey, formatVersion)
	fields := schema.Fields(reflect.ValueOf(config))
	for _, field := range fields {
		if field.IsTable() {
			encodeTable(&out, "["+field.Name+"]", field.Fields(), true)
		}
	}
	// Lists come last, where they are easy to add to.
	for _, field := range fields {
		for i := 0; field.IsList() && i < field.Value.Len(); i++ {
			encodeTable(&out, "[["+field.Name+"]]", schema.Fields(field.Value.Index(i)), i == 0)
		}
	}
	return []byte(out.String())
}

// Lines returns the lines of Encode that are neither blank nor comments, for storing a config in JSON.
func Lines[C Config](config C) []string {
	return slices.DeleteFunc(strings.Split(string(Encode(config, "")), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
}

// Changes lists, as KEY=VALUE, what a config sets to other than the defaults. It
// identifies a config across versions, since a new key at its default adds nothing.
func Changes[C Config](defaults, config C) []string {
	standard := map[string]string{}
	for _, setting := range settings("", reflect.ValueOf(defaults)) {
		standard[setting.key] = encodeValue(setting.field.Value)
	}
	var changes []string
	for _, setting := range settings("", reflect.ValueOf(config)) {
		if value := encodeValue(setting.field.Value); value != standard[setting.key] && !setting.field.Unset() {
			changes = append(changes, setting.key+"="+value)
		}
	}
	return changes
}

func encodeTable(out *strings.Builder, header string, fields []schema.Field, commented bool) {
	fmt.Fprintf(out, "\n%s\n", header)
	for _, field := range fields {
		if commented {
			comment := field.Doc()
			if choices := field.Choices(); len(choices) > 1 {
				comment += " Use " + prose.List(choices, "or") + "."
			}
			for _, line := range prose.Wrap(comment, commentWidth) {
				fmt.Fprintf(out, "# %s\n", line)
			}
		}
		switch {
		case !field.Unset() && !field.Inherits():
			fmt.Fprintf(out, "%s = %s\n", field.Name, encodeValue(field.Value))
		case commented:
			fmt.Fprintf(out, "# %s = (%s)\n", field.Name, field.Wants())
		}
	}
}

func encodeValue(value reflect.Value) string {
	if value.Kind() == reflect.String {
		return quote(value.String())
	}
	return plainValue(value)
}

func plainValue(value reflect.Value) string {
	if value.Kind() == reflect.Float64 {
		return strconv.FormatFloat(value.Float(), 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// quote writes text as TOML, whose escapes include JSON's.
func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // text always has a JSON form
	return strings.TrimSpace(out.String())
}
