package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"saucerhunt/internal/testkit"
)

// TestAnotherModuleCanUseThePackages runs the programs and the tests in examples, which is a module of its own.
func TestAnotherModuleCanUseThePackages(t *testing.T) {
	if testing.Short() {
		t.Skip("builds two programs")
	}
	file := filepath.Join(t.TempDir(), "uplink.json")
	testkit.Succeed(os.WriteFile(file, testkit.Must(exec.CommandContext(t.Context(), "saucerhunt", "export", "--policy", "lookahead").Output()), 0o600))
	for want, args := range map[string][]string{
		`(?s)^move +[1-9].*\ntotal +[1-9]`:  {"run", "./udpgame", "-seconds", "2", file},
		`(?s)\nsniper +1 .*\nnarrowest +\d`: {"run", "./ownbot"},
		`ok\s+example.com/mygame/udpgame`:   {"test", "./..."},
	} {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir = "../../examples"
		if out, err := cmd.CombinedOutput(); err != nil || !regexp.MustCompile(want).Match(out) {
			t.Errorf("%s (%v) does not print %s:\n%s", args, err, want, out)
		}
	}
}
