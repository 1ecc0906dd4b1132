package main

import (
	"bytes"
	"os/exec"
	"regexp"
	"testing"
)

// TestAnotherModuleCanUseThePackages runs the programs in examples, which is a module of its own.
func TestAnotherModuleCanUseThePackages(t *testing.T) {
	if testing.Short() {
		t.Skip("builds two programs")
	}
	fits, err := exec.CommandContext(t.Context(), "saucerhunt", "fit", "../../docs/examples/actions.csv",
		"--x", "delay_ms", "--y", "success", "--by", "action", "--format", "json").Output()
	if err != nil {
		t.Fatal(err)
	}
	// On a busy machine the later packets may be late enough to be dropped, so only the first is sure.
	for program, want := range map[string]string{"./udpgame": `^ *\d+ ms: snipe snipe\n`, "./ownbot": `(?s)\nsniper +1 .*\nnarrowest +\d`} {
		cmd := exec.CommandContext(t.Context(), "go", "run", program)
		cmd.Dir, cmd.Stdin = "../../examples", bytes.NewReader(fits)
		if out, err := cmd.CombinedOutput(); err != nil || !regexp.MustCompile(want).Match(out) {
			t.Errorf("%s (%v) does not print %s:\n%s", program, err, want, out)
		}
	}
}
