// Package schema reads the struct tags that describe a config, so that a key's
// name, range and meaning are stated once, beside its field:
//
//	GapMS float64 `toml:"gap_ms" range:"0,1000" doc:"Least time between two sends."`
//
// A field is a bool, int, float64 or string, a struct (a table), or a slice of
// structs that each have a Name (a list of tables). An embedded struct lends
// its fields to the table that embeds it.
package schema

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"saucerhunt/internal/prose"
)

// A Field is one key of a table.
type Field struct {
	Name  string
	Value reflect.Value
	tag   reflect.StructTag
	// root is the whole config, which may be a ChoiceLists.
	root *reflect.Value
}

// ChoiceLists is implemented by a config that knows the choices of fields whose types cannot.
// Such a field names its list in a tag, as in choices:"policies".
type ChoiceLists interface {
	ChoiceList(name string) []string
}

// Choice is implemented by string types that take one of a few values.
type Choice interface {
	Choices() []string
}

// Enum is Choice as a constraint, for code that makes a value from its name.
type Enum interface {
	~string
	Choice
}

// Fields lists the keys of a table in the order declared, except that one with
// a tag such as after:"gap_ms" follows that key of an embedded struct.
func Fields(table reflect.Value) []Field {
	return fieldsWith(table, &table)
}

// Fields lists the keys of a field that is a table.
func (f Field) Fields() []Field { return fieldsWith(f.Value, f.root) }

func fieldsWith(table reflect.Value, root *reflect.Value) []Field {
	fields := make([]Field, 0, table.NumField())
	embeds := false
	for i := range table.NumField() {
		field, isKey := fieldOf(table, i)
		field.root = root
		switch {
		case isKey && embeds && field.tag.Get("after") != "":
			before := slices.IndexFunc(fields, func(f Field) bool { return f.Name == field.tag.Get("after") })
			fields = slices.Insert(fields, before+1, field)
		case isKey:
			fields = append(fields, field)
		case table.Type().Field(i).Anonymous:
			fields = append(fields, fieldsWith(table.Field(i), root)...)
			embeds = true
		}
	}
	return fields
}

func fieldOf(table reflect.Value, i int) (_ Field, isKey bool) {
	tag := table.Type().Field(i).Tag
	name := tag.Get("toml")
	return Field{Name: name, Value: table.Field(i), tag: tag}, name != ""
}

// Doc returns the key's meaning.
func (f Field) Doc() string { return f.tag.Get("doc") }

// Optional reports whether the key may be left out of a list's entry, or be
// zero in Go, though zero is not a value that users can give it.
func (f Field) Optional() bool { return f.tag.Get("optional") != "" }

// Unset reports whether an optional key has been left out.
func (f Field) Unset() bool { return f.Value.IsZero() && f.Optional() }

// Inherit returns the default of a number that another part of its config decides, unless the user gives it. No range holds it.
func Inherit() float64 { return math.Inf(-1) }

// Inherits reports whether the field holds Inherit.
func (f Field) Inherits() bool { return f.Value.CanFloat() && f.Value.Float() == Inherit() }

// IsTable reports whether the field holds further keys.
func (f Field) IsTable() bool { return f.Value.Kind() == reflect.Struct }

// IsList reports whether the field holds a list of named tables.
func (f Field) IsList() bool { return f.Value.Kind() == reflect.Slice }

// Choices returns the values that the field may take, or nil if it is free.
func (f Field) Choices() []string {
	if list := f.tag.Get("choices"); list != "" && f.root != nil {
		if lists, has := reflect.TypeAssert[ChoiceLists](*f.root); has {
			return lists.ChoiceList(list)
		}
	}
	if choice, ok := reflect.TypeAssert[Choice](f.Value); ok {
		return choice.Choices()
	}
	return nil
}

// Wants describes the field's valid values, to follow the word "use".
func (f Field) Wants() string {
	if choices := f.Choices(); choices != nil {
		return prose.List(choices, "or")
	}
	low, high, _ := strings.Cut(f.tag.Get("range"), ",")
	switch f.Value.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return fmt.Sprintf("a whole number from %s to %s", low, high)
	case reflect.Float64:
		return fmt.Sprintf("a number from %s to %s", low, high)
	default:
		return "text in quotes"
	}
}

// allows reports whether x is in the field's range. NaN never is.
func (f Field) allows(x float64) bool {
	lowText, highText, _ := strings.Cut(f.tag.Get("range"), ",")
	low, lowErr := strconv.ParseFloat(lowText, 64)
	high, highErr := strconv.ParseFloat(highText, 64)
	if lowErr != nil || highErr != nil {
		panic("schema: the number " + f.Name + " has no valid range tag")
	}
	return low <= x && x <= high
}

// Join appends a name to a dotted key, which may be empty.
func Join(key, name string) string {
	if key == "" || name == "" {
		return key + name
	}
	return key + "." + name
}

// EntryName returns the name of one table in a list.
func EntryName(entry reflect.Value) string { return entry.FieldByName("Name").String() }

// EntryKey returns the key of the i-th table in a list: "weapon.light", or
// "weapon[1]" if its name cannot serve.
func EntryKey(listKey string, i int, name string) string {
	if nameProblem(name) != "" {
		return fmt.Sprintf("%s[%d]", listKey, i+1)
	}
	return Join(listKey, name)
}
