package schema

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saucerhunt/internal/prose"
)

const maxNameLength = 32

// An UnknownKeyError names a key that a config lacks, and the one that was most likely meant.
type UnknownKeyError struct{ Key, Nearest string }

func (e *UnknownKeyError) Error() string {
	return fmt.Sprintf("%s: unknown key; did you mean %s?", e.Key, e.Nearest)
}

// Errorf returns an error that names the key, and then its problem.
func Errorf(key, format string, args ...any) error {
	return errors.New(key + ": " + fmt.Sprintf(format, args...))
}

// Check returns an error for the first key of the table that is out of range,
// is no valid choice, or has a bad name. The table's own key is "" at the top.
func Check[Table any](key string, table Table) error {
	return checkFields(key, Fields(reflect.ValueOf(table)))
}

// CheckChanges checks only the keys in which the table differs from one
// that is known to be good. Reading tags is slow, and a sweep checks thousands of tables.
func CheckChanges[Table any](key string, table, good Table) error {
	return checkChanges(key, reflect.ValueOf(&table).Elem(), reflect.ValueOf(&good).Elem())
}

func checkChanges(key string, table, good reflect.Value) error {
	for i := range table.NumField() {
		value := table.Field(i)
		if kind := value.Kind(); kind != reflect.Struct && kind != reflect.Slice && value.Equal(good.Field(i)) {
			continue
		}
		var err error
		switch field, isKey := fieldOf(table, i); {
		case value.Kind() == reflect.Struct:
			err = checkChanges(Join(key, field.Name), value, good.Field(i))
		case isKey && !field.Unset():
			err = field.Check(Join(key, field.Name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func checkFields(key string, fields []Field) error {
	for _, field := range fields {
		if field.Unset() {
			continue
		}
		if err := field.Check(Join(key, field.Name)); err != nil {
			return err
		}
	}
	return nil
}

// Check returns an error if the field, which has that key, holds a value that it may not.
func (f Field) Check(key string) error {
	value := f.Value
	switch {
	case f.IsTable():
		return checkFields(key, f.Fields())
	case f.IsList():
		return checkList(key, value)
	case value.CanInt() && !f.allows(float64(value.Int())), value.CanFloat() && !f.allows(value.Float()):
		return Errorf(key, "%v is not allowed; use %s", value, f.Wants())
	case f.Choices() != nil && !slices.Contains(f.Choices(), value.String()):
		return Errorf(key, "%s", UnknownChoice(f.Name, value.String(), f.Choices()))
	}
	return nil
}

func checkList(key string, list reflect.Value) error {
	var names []string
	for i := range list.Len() {
		name := EntryName(list.Index(i))
		entryKey := EntryKey(key, i, name)
		if problem := nameProblem(name); problem != "" {
			return Errorf(Join(entryKey, "name"), "%s", problem)
		}
		if slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) }) {
			return Errorf(Join(entryKey, "name"), "two %ss are named %q; rename one", key, name)
		}
		names = append(names, name)
		if err := checkFields(entryKey, Fields(list.Index(i))); err != nil {
			return err
		}
	}
	return nil
}

// nameProblem says why a name cannot stand in keys and tables, or returns "".
func nameProblem(name string) string {
	switch {
	case strings.TrimSpace(name) == "":
		return "is empty; give it a name"
	case utf8.RuneCountInString(name) > maxNameLength:
		return fmt.Sprintf("is too long; use at most %d characters", maxNameLength)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, breaksLayout):
		return fmt.Sprintf("%q holds a control character; use one line of plain text", name)
	}
	return ""
}

func breaksLayout(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// UnknownChoice words the error for a value that is none of the choices.
func UnknownChoice(what, value string, choices []string) string {
	return fmt.Sprintf("unknown %s %q; use %s", what, prose.Clip(value), prose.List(choices, "or"))
}
