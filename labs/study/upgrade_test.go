package study

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/labs/study/internal/analysis"
	"saucerhunt/labs/study/internal/store"
)

// The file is version 0.1.0's range-study, played by models over HTTP. Two have finished, and the second's
// connection stalled all through the control. The third is at the questions after the control.
const (
	formerStudy = "testdata/range-study-v1.db"
	formerKey   = "game.duration_s=4"
	thirdsPage  = "p/a3iblgpdinikcy5s7uh5i6xlsskfhrq2/"
)

func copyOfFormerStudy(t *testing.T) string {
	db := filepath.Join(t.TempDir(), "study.db")
	testkit.Succeed(os.WriteFile(db, testkit.Must(os.ReadFile(formerStudy)), 0o600))
	return db
}

func resume(t *testing.T, options ServeOptions) served {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	s := served{link: fmt.Sprintf("http://%s/", listener.Addr()), db: copyOfFormerStudy(t)}
	s.Server = testkit.Must(Serve(listener, testkit.Must(Load(t.Context(), "range-study", formerKey)), s.db, options))
	t.Cleanup(func() { testkit.Succeed(s.Close()) })
	return s
}

func leftOut(a analysis.Analysis) (lines []string) {
	for _, l := range a.LeftOut {
		lines = append(lines, fmt.Sprintf("%d, %s: %s", l.Participant, l.Condition, l.Reason))
	}
	return lines
}

func TestAnOldStudyIsReadAsItIsAndItsStallIsFound(t *testing.T) {
	db := copyOfFormerStudy(t)
	data := testkit.Must(Read(db))
	a := data.Analyze(false).analysis
	want := []string{"2, control: broken attempt", "3, control: participant has not finished"}
	if got := leftOut(a); !slices.Equal(got, want) || !strings.HasPrefix(a.LeftOut[0].Detail, "stalled: ") || a.Trials != 19 {
		t.Errorf("%d trials count, and not %+v", a.Trials, a.LeftOut)
	}
	if !slices.ContainsFunc(a.Means, func(m analysis.Mean) bool {
		return m.Measure == "rating.quality" && m.Condition == "control" && m.Mean == 4
	}) {
		t.Error("the control's ratings are missing")
	}
	if err := data.Check(testkit.Must(Load(t.Context(), "range-study", formerKey))); err != nil || len(exported(t, db, "trials.csv")) != 21 {
		t.Errorf("its preset %v, or the export is not whole", err)
	}
	_, err := store.Start(db, testkit.Must(Load(t.Context(), "range-study")).design.Plan, false)
	if err == nil || !strings.Contains(err.Error(), "The new one differs: it lacks game.duration_s=4.") {
		t.Errorf("another design gives %v", err)
	}
	if !bytes.Equal(testkit.Must(os.ReadFile(db)), testkit.Must(os.ReadFile(formerStudy))) {
		t.Error("reading it, or refusing to serve it, has changed it")
	}
}

func TestAnOldStudyGoesOnWithItsOwnQuestions(t *testing.T) {
	t.Parallel()
	var warnings []string
	s, v := resume(t, ServeOptions{Warn: func(line string) { warnings = append(warnings, line) }}), newVisitor(t.Context())
	if len(warnings) != 2 || !strings.Contains(warnings[1], `6 trials of "prediction, 200 ms"`) {
		t.Errorf("the warnings are %q", warnings)
	}
	testkit.Succeed(v.open(s.link+thirdsPage, nil))
	v.on(t, "About trial 1", "How well did the game respond")
	testkit.Succeed(v.submit("3"))
	v.on(t, "Trial 2 of 10")
}

func TestTrialsOfChangedRulesAreNotPooled(t *testing.T) {
	db, d := copyOfFormerStudy(t), testkit.Must(Load(t.Context(), "range-study", formerKey)).design
	file := testkit.Must(store.Start(db, d.Plan, false))
	defer func() { _ = file.Close() }()
	add := func(token store.Token) {
		m := simulatedParticipant{Participant: testkit.Must(file.Enrol(token, 0)), store: file}
		for i, step := range m.Steps {
			if !step.Plays() {
				testkit.Succeed(file.Answer(m.Number, i, nil))
				continue
			}
			menu := netplay.NewMenu(d.Games[step.Condition])
			testkit.Succeed(m.record(store.AttemptID{Participant: m.Number, Step: i, Attempt: 1}, testkit.Must(sim.Play(menu, menu.Default(0), game.ID{}))))
		}
	}
	check := func(keepAll bool, note string, participants ...int) {
		t.Helper()
		a := testkit.Must(Read(db)).Analyze(keepAll).analysis
		var got, want []string
		for _, p := range participants {
			for _, latency := range []int{200, 400, 600} {
				want = append(want, fmt.Sprintf("%d, prediction, %d ms: played under other rules", p, latency))
			}
		}
		got = slices.DeleteFunc(leftOut(a), func(line string) bool { return !strings.HasSuffix(line, "other rules") })
		if slices.Sort(got); !slices.Equal(got, want) || !strings.Contains(strings.Join(a.Notes, " "), note) {
			t.Errorf("it leaves out %q, and notes %q", got, a.Notes)
		}
	}
	add("a")
	check(false, "Left out: 3 trials of", 4)
	check(true, "Pooled with the rest: 3 trials of")
	add("b")
	check(false, "played under revision 1 of the rules, and not 2", 1, 2)
	if got := column(exported(t, db, "trials.csv"), "participant", "condition", "revision"); !strings.Contains(got, "1,prediction, 200 ms,1") ||
		!strings.Contains(got, "4,prediction, 200 ms,2") || !strings.Contains(got, "4,none, 200 ms,1") {
		t.Errorf("the export has %s", got)
	}
}
