package study

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saucerhunt/internal/testkit"
	"saucerhunt/results/report"
)

func TestADryRunIsMarkedEverywhereAndTheSameOnAnyCores(t *testing.T) {
	design := testkit.Must(Load(t.Context(), "queue-study", "game.duration_s=10"))
	folderOf := func(options DryRunOptions) map[string]string {
		db, dir := filepath.Join(t.TempDir(), "dry.db"), t.TempDir()
		testkit.Succeed(DryRun(t.Context(), design, db, options))
		data := testkit.Must(Read(db))
		testkit.Must(data.Export(dir))
		testkit.Succeed(data.Analyze(false).Save(dir, ""))
		files := map[string]string{}
		for _, path := range append(testkit.Must(filepath.Glob(dir+"/*.*")), testkit.Must(filepath.Glob(dir+"/*/*"))...) {
			files[filepath.Base(path)] = string(testkit.Must(os.ReadFile(path)))
		}
		return files
	}
	one, two := folderOf(DryRunOptions{Participants: 3, Seed: 1, Workers: 1}), folderOf(DryRunOptions{Participants: 3, Seed: 1, Workers: 3})
	for name, text := range one {
		marked := strings.Contains(name+text, "simulated")
		if strings.HasSuffix(name, ".csv") {
			marked = strings.HasPrefix(text, "simulated,") && strings.Count(text, "\ntrue,") == strings.Count(text, "\n")-1
		}
		if !marked && !strings.HasSuffix(name, ".png") || two[name] != text {
			t.Errorf("%s is not marked, or depends on the workers", name)
		}
	}
	if other := folderOf(DryRunOptions{Participants: 3, Seed: 2}); len(one) != 9+4+3*5 || other["trials.csv"] == one["trials.csv"] {
		t.Errorf("there are %d files, or the seed does nothing", len(one))
	}
}

// The file is of schema version 1, and every later version must open it whole.
func TestAStoredStudyStillOpens(t *testing.T) {
	db := filepath.Join(t.TempDir(), "study.db")
	testkit.Succeed(os.WriteFile(db, testkit.Must(os.ReadFile("testdata/study-v1.db")), 0o600))
	var got bytes.Buffer
	data := testkit.Must(Read(db))
	testkit.Succeed(data.Analyze(true).Report().Write(&got, report.CSV))
	for _, name := range []string{"participants.csv", "trials.csv", "answers.csv"} {
		got.WriteString(column(exported(t, db, name), "participant", "finished", "trial", "attempt", "condition", "ending", "points", "question", "rating", "text") + "\n")
	}
	if want := string(testkit.Must(os.ReadFile("testdata/study-v1.txt"))); got.String() != want {
		t.Errorf("got:\n%s", &got)
	}
	if err := data.Check(testkit.Must(Load(t.Context(), shortDesign))); err != nil {
		t.Errorf("its design %v", err)
	}
}
