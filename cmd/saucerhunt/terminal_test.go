package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNoControlCharacterReachesTheTerminal(t *testing.T) {
	const name, controls = "a\x1b[2J\a\u009b\u202eb", "\x1b\a\u009b\u202e"
	table := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(table, []byte("g,x,y\n"+name+",1,3\n"+name+",2,2\n"+name+",3,0\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	output := func(args ...string) string {
		var out strings.Builder
		run(t.Context(), &out, &out, args)
		if strings.ContainsAny(out.String(), controls) || !strings.Contains(out.String(), "[2J") {
			t.Errorf("%q printed %q", args, &out)
		}
		return out.String()
	}
	fit := []string{"fit", table, "--x", "x", "--y", "y", "--by", "g", "--format"}
	output(append(fit, "csv")...)
	output(append(fit, "table")...)
	output("run", name)
	output("run", "--"+name)
	output("trace", name)
	output("replay", name)

	var document struct{ Fits []struct{ Group string } }
	if err := json.Unmarshal([]byte(output(append(fit, "json")...)), &document); err != nil || document.Fits[0].Group != name {
		t.Errorf("JSON gives back %+v, %v", document, err)
	}
}
