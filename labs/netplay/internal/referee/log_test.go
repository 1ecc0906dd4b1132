package referee

import (
	"os"
	"strings"
	"testing"
)

func sample(t testing.TB, game string) string {
	t.Helper()
	path := "testdata/" + game + "-v1.json"
	if game == "journal" {
		path += "l"
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// testdata holds a log of each game as format 1 saved it, one of a trace on which each packet took
// a whole send opportunity, and the journal of a server that was killed. Every later version must read them.
func TestFormat1StillVerifies(t *testing.T) {
	for game, want := range map[string]float64{"hunt": 100, "range": 183, "mahimahi": 400} {
		log, err := Parse(sample(t, game))
		if err == nil {
			err = log.Verify()
		}
		if recording := log.Recording(); err != nil || log.Points.Float() != want || len(recording.Arrivals)+len(recording.Marks) != log.Score().Shots {
			t.Errorf("%s: %v, with %+v", game, err, log.Score())
		}
	}
}

func TestAStoredJournal(t *testing.T) {
	whole := sample(t, "journal")
	for name, text := range map[string]string{"as it is": whole, "with blank lines around": "\n" + whole + "\n\n", "with a cut line": whole + `{"points":9,"upd`} {
		log, err := Parse(text)
		if err == nil {
			err = log.Verify()
		}
		if err != nil || !IsLog(text) || log.Ending != CutShort || log.Ticks() != 61 || log.Points.Float() != 150 {
			t.Errorf("%s: %v, with %+v, %d ticks and %q", name, err, log.Score(), log.Ticks(), log.Ending)
		}
	}
	for _, c := range []struct{ from, to, want string }{
		{`"format_version":1`, `"format_version":2`, "upgrade saucerhunt"},
		{`{"points":0,`, `{"points":0`, "line 2 is no entry"},
		{`{"tick":1,"target":0`, `{"tick":1,"target":7`, "update of tick 1"},
	} {
		log, err := Parse(strings.Replace(whole, c.from, c.to, 1))
		if err == nil {
			err = log.Verify()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s: got %v, want %q", c.to, c.from, err, c.want)
		}
	}
}

func TestAChangedLogIsCaught(t *testing.T) {
	for _, c := range []struct{ game, from, to, want string }{
		{"range", `"points": 183`, `"points": 184`, "score 183 points, but 184 were recorded"},
		{"range", `"x":610505`, `"x":620505`, "command 0 comes to"},
		{"range", `"allowed_us":335000`, `"allowed_us":0`, "command 0 comes to"},
		{"range", `"allowed_us":335000`, `"allowed_us":500000`, "more rewind than the latencies"},
		{"range", `"outcome":"hit"`, `"outcome":"won"`, `"won" is no outcome`},
		{"range", `"number":1,`, `"number":0,`, "command 0 is a repeat"},
		{"range", `"x":464913`, `"x":464914`, "update of tick 1"},
		{"range", `"seed": 1`, `"seed": 2`, "command 0 comes to"},
		{"range", `"at_us":1572986`, `"at_us":5`, "entry 2 of its commands"},
		{"range", `"seen":8,`, `"seen":-8,`, "entry 1 of its commands"},
		{"range", `{"tick":1,"target":0,"x":464913,"y":393723},`, "", "it has 80 updates, and its game has 81"},
		{"range", `"target_px = 40"`, `"target_px = 0"`, "range.target_px: 0 is not allowed"},
		{"range", `"format_version": 1`, `"format_version": 2`, "upgrade saucerhunt"},
		{"range", `"settings"`, `"other"`, "its settings are damaged"},
		{"hunt", `"weapon":3`, `"weapon":9`, `comes to "refused"`},
		{"hunt", `"lines"`, `"other"`, "lines are missing"},
		{"hunt", `"curves"`, `"other"`, "what its policy had learned is missing"},
	} {
		log, err := Parse(strings.Replace(sample(t, c.game), c.from, c.to, 1))
		if err == nil {
			log.Recording()
			err = log.Verify()
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s for %s: got %v, want %q", c.to, c.from, err, c.want)
		}
	}
}

func TestALogIsToldFromAReplayThatNamesOne(t *testing.T) {
	whole := sample(t, "range")
	if !IsLog(whole) || !IsLog(whole[:100]) || IsLog(`{"kind": "saucerhunt replay", "weapon": "saucerhunt server log"}`) {
		t.Error("it is not")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f, "hunt"))
	f.Add(sample(f, "range"))
	f.Add(sample(f, "journal"))
	f.Fuzz(func(t *testing.T, text string) {
		log, err := Parse(text)
		if err != nil {
			return
		}
		log.Recording()
		written, err := log.Encode()
		again, parseErr := Parse(string(written))
		if err != nil || parseErr != nil || (again.Verify() == nil) != (log.Verify() == nil) {
			t.Fatalf("writing it gave %v, and reading that %v", err, parseErr)
		}
	})
}
