package configs

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
)

// A tomlTable is a table as the parser gives it. Values are assigned from it
// one by one, so that every mistake can be worded with its key and its fix.
type tomlTable = map[string]any

// decode sets the fields of root that the TOML text mentions, and returns the axes of its [sweep] table.
func decode(text string, root reflect.Value) (vary.Axes, error) {
	document, written, err := parse(text)
	if err != nil {
		return nil, err
	}
	sweeps := tomlTable{}
	for key, value := range document {
		switch strings.ToLower(key) {
		case formatVersionKey:
			if err := checkVersion(value); err != nil {
				return nil, err
			}
			delete(document, key)
		case sweepKey:
			sweeps[key] = value
			delete(document, key)
		}
	}
	if err := (decoder{root, written}).table("", document, schema.Fields(root)); err != nil {
		return nil, err
	}
	if len(sweeps) > 1 {
		return nil, schema.Errorf(sweepKey, "is given twice, in different letter case; remove one")
	}
	for name, sweep := range sweeps {
		return decodeAxes(name, sweep, written, root)
	}
	return nil, nil
}

func checkVersion(version any) error {
	switch number, isNumber := asNumber(version); {
	case isNumber && number == formatVersion:
		return nil
	case isNumber && number > formatVersion:
		return schema.Errorf(formatVersionKey, "%v is newer than this program reads (%d); upgrade saucerhunt", number, formatVersion)
	default:
		return schema.Errorf(formatVersionKey, "%s is no version; use %d", describe(version), formatVersion)
	}
}

// parse returns the document, and its keys in the order written.
func parse(text string) (tomlTable, []toml.Key, error) {
	if nesting(text) > nestingLimit {
		return nil, nil, fmt.Errorf("has more than %d dots and braces outside comment lines; check that it is the right file", nestingLimit)
	}
	var document tomlTable
	meta, err := toml.Decode(text, &document)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, nil, syntaxError(text, syntax)
	}
	return document, meta.Keys(), err
}

// listedDecimal matches a decimal point in a list or a range. No key has such a dot outside quotes.
var listedDecimal = regexp.MustCompile(`\.\d+[,:]`)

// nesting is a bound on how deep the text's tables go. The parser's memory
// grows with the square of that depth, to gigabytes within the size limit.
func nesting(text string) int {
	depth := 0
	for line := range strings.Lines(text) {
		// A line that starts with # inside a string may go on after that string ends.
		if !strings.HasPrefix(strings.TrimSpace(line), "#") || strings.Contains(line, `"""`) || strings.Contains(line, "'''") {
			depth += strings.Count(line, ".") + strings.Count(line, "{") - len(listedDecimal.FindAllStringIndex(line, -1))
		}
	}
	return depth
}

type decoder struct {
	root    reflect.Value
	written []toml.Key
}

func (d decoder) table(key string, source tomlTable, fields []schema.Field) error {
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(source)) {
		i := slices.IndexFunc(fields, func(field schema.Field) bool { return strings.EqualFold(field.Name, name) })
		if i < 0 {
			return d.unknown(key, name, source[name])
		}
		fieldKey := schema.Join(key, fields[i].Name)
		if seen[fieldKey] {
			return schema.Errorf(fieldKey, "is given twice, in different letter case; remove one")
		}
		seen[fieldKey] = true
		if err := d.field(fieldKey, source[name], fields[i]); err != nil {
			return err
		}
	}
	return nil
}

func (d decoder) field(key string, value any, field schema.Field) error {
	switch {
	case field.IsList():
		return d.list(key, value, field.Value)
	case !field.IsTable():
		return assign(key, value, field)
	}
	table, ok := value.(tomlTable)
	if !ok {
		return schema.Errorf(key, "is %s; write it as a [%s] table", describe(value), key)
	}
	if foreign, is := reflect.TypeAssert[*schema.Foreign](field.Value.Addr()); is {
		var err error
		*foreign, err = d.foreign(key, table)
		return err
	}
	return d.table(key, table, field.Fields())
}

// list replaces a list of tables. An entry has no defaults, so it must give every key that is not optional.
func (d decoder) list(key string, value any, target reflect.Value) error {
	entries, ok := asTables(value)
	if !ok {
		return schema.Errorf(key, "is %s; start each %s with [[%s]], in double brackets", describe(value), key, key)
	}
	target.Set(reflect.MakeSlice(target.Type(), len(entries), len(entries)))
	for i, entry := range entries {
		given := map[string]any{}
		for name, value := range entry {
			given[strings.ToLower(name)] = value
		}
		name, _ := given["name"].(string)
		target.Index(i).FieldByName("Name").SetString(name) // so that suggestions can name the entry
		entryKey := schema.EntryKey(key, i, name)
		if err := d.table(entryKey, entry, schema.Fields(target.Index(i))); err != nil {
			return err
		}
		for _, field := range schema.Fields(target.Index(i)) {
			if given[field.Name] == nil && !field.Optional() {
				return schema.Errorf(schema.Join(entryKey, field.Name), "is missing; add it, as %s", field.Wants())
			}
		}
	}
	return nil
}

func asTables(value any) ([]tomlTable, bool) {
	if inline, ok := value.([]any); ok {
		tables := make([]tomlTable, len(inline))
		for i, item := range inline {
			if tables[i], ok = item.(tomlTable); !ok {
				return nil, false
			}
		}
		return tables, true
	}
	tables, ok := value.([]tomlTable)
	return tables, ok
}

// unknown returns the error for a name that the table at key does not have.
func (d decoder) unknown(key, name string, value any) error {
	_, isTable := value.(tomlTable)
	if tables, _ := asTables(value); key != "" || !isTable && len(tables) == 0 {
		return unknownKey(schema.Join(key, name), d.root, formatVersionKey)
	}
	known := []string{sweepKey}
	for _, field := range schema.Fields(d.root) {
		known = append(known, field.Name)
	}
	return fmt.Errorf("%s: unknown table; did you mean %s?", printable(name), nearestKey(name, known))
}
