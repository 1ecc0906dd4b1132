package replay

import (
	"os"
	"strings"
	"testing"

	"saucerhunt/internal/testkit"
)

// The sample is of a stage with a boss, tunnels, voice, jitter and loss, under lookahead.
func invasionSample() string { return string(testkit.Must(os.ReadFile("testdata/invasion-v1.json"))) }

func TestAStoredInvasionVerifiesAndIsWrittenAsItWasRead(t *testing.T) {
	r := testkit.Must(ParseInvasion(invasionSample()))
	if err := r.Verify(); err != nil || r.Points == 0 || !IsInvasion(invasionSample()) {
		t.Fatal(err)
	}
	again := testkit.Must(ParseInvasion(string(testkit.Must(r.Encode()))))
	testkit.Succeed(again.Verify())
	for i := range again.Inputs {
		again.Inputs[i].Shield = false
	}
	if again.Verify() == nil {
		t.Error("it verifies without its shields")
	}
}

func TestADamagedInvasionSaysWhy(t *testing.T) {
	for _, c := range [][3]string{
		{`"format_version": 1`, `"format_version": 2`, "has format version 2"},
		{`"tick": 0`, `"tick": 900`, "is out of order"},
		{`"ticks": `, `"ticks": -`, "out of range"},
		{`stage = 1`, `stage = 2`, "there is no stage 2"},
	} {
		if _, err := ParseInvasion(strings.Replace(invasionSample(), c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s, got %v", c[1], err)
		}
	}
}
