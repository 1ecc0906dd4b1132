package configs

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"saucerhunt/internal/schema"
	"saucerhunt/results/vary"
)

// foreign reads a table whose keys are another config's, in the order written.
func (d decoder) foreign(key string, table tomlTable) (schema.Foreign, error) {
	pairs, err := flatten(key, "", table)
	place := func(pair schema.Pair) int {
		return slices.IndexFunc(d.written, func(path toml.Key) bool {
			return strings.EqualFold(strings.Join(path, "."), schema.Join(key, pair.Key))
		})
	}
	slices.SortStableFunc(pairs, func(a, b schema.Pair) int { return cmp.Compare(place(a), place(b)) })
	for i, pair := range pairs {
		if slices.ContainsFunc(pairs[:i], pair.SameKey) {
			return schema.Foreign{}, schema.Errorf(schema.Join(key, printable(pair.Key)), "is given twice; remove one")
		}
	}
	return schema.Foreign{Given: true, Pairs: pairs}, err
}

func flatten(key, prefix string, table tomlTable) ([]schema.Pair, error) {
	var pairs []schema.Pair
	for _, name := range slices.Sorted(maps.Keys(table)) {
		inner := schema.Join(prefix, name)
		if below, isTable := table[name].(tomlTable); isTable {
			more, err := flatten(key, inner, below)
			if err != nil {
				return nil, err
			}
			pairs = append(pairs, more...)
			continue
		}
		items, err := itemsOf(schema.Join(key, printable(inner)), table[name])
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, schema.Pair{Key: inner, Items: items})
	}
	return pairs, nil
}

// itemsOf returns a value, or each of a list's, as it would be typed after --set.
func itemsOf(key string, value any) ([]string, error) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	items := make([]string, len(list))
	for i, item := range list {
		switch item.(type) {
		case string, int64, float64, bool:
			items[i] = fmt.Sprint(item)
		default:
			return nil, schema.Errorf(key, `%s is not allowed; use a list of values, or "from:to:step"`, describe(item))
		}
	}
	return items, nil
}

// ChoicesOf returns the values that a config's key may have, or nil if they are no list.
func ChoicesOf[C Config](config C, key string) []string {
	all := settings("", reflect.ValueOf(config))
	if i := indexOfKey(all, key); i >= 0 {
		return all[i].field.Choices()
	}
	return nil
}

// ValueOf returns the value of a config's key, or "" if it has no such key.
func ValueOf[C Config](config C, key string) vary.Value {
	all := settings("", reflect.ValueOf(config))
	if i := indexOfKey(all, key); i >= 0 {
		return vary.Value(plainValue(all[i].field.Value))
	}
	return ""
}
