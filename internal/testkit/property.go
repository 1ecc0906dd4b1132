package testkit

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// CheckProperty tries the property on so many cases, from a fixed seed. The flags
// -rapid.seed and -rapid.checks override both. Tests that call it must not be parallel.
func CheckProperty(t *testing.T, cases int, property func(*rapid.T)) {
	t.Helper()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]int{"rapid.seed": 1, "rapid.checks": cases} {
		if given[name] {
			continue
		}
		if err := flag.Lookup(name).Value.Set(strconv.Itoa(value)); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
