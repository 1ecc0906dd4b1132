//go:build unix

package study

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/internal/outdir"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/study/internal/store"
)

const secret = "a remark that only one person made"

// oneParticipant returns a study with one who has finished, and the same study after they have withdrawn.
func oneParticipant(t *testing.T) (before, after Data) {
	db := filepath.Join(t.TempDir(), "dry.db")
	testkit.Succeed(DryRun(t.Context(), testkit.Must(Load(t.Context(), shortDesign)), db, DryRunOptions{Participants: 1}))
	before = testkit.Must(Read(db))
	answers := before.data.Records[0].Answers
	answers[len(answers)-1].Text = secret
	after = before
	after.data.Records, after.data.Withdrawn = nil, 1
	return before, after
}

// A command saves as export or analyze does.
type command func(Data, string) error

func exporting(d Data, dir string) error {
	_, err := d.Export(dir)
	return err
}

func analysing(d Data, dir string) error { return d.Analyze(true).Save(dir, "Written by saucerhunt.") }

func saveIn(dir string, d Data, commands ...command) {
	for _, run := range commands {
		folder := testkit.Must(outdir.Lock(dir))
		testkit.Succeed(d.Claim(folder))
		testkit.Succeed(folder.Save(func(dir string) error { return run(d, dir) }))
		folder.Unlock()
	}
}

func walk(dir string, visit func(name string, info fs.FileInfo)) {
	testkit.Succeed(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		visit(name, testkit.Must(entry.Info()))
		return err
	}))
}

func contentsOf(dir string) map[string]string {
	files := map[string]string{}
	walk(dir, func(name string, info fs.FileInfo) {
		if !info.IsDir() {
			files[name] = string(testkit.Must(os.ReadFile(filepath.Join(dir, name))))
		}
	})
	return files
}

// put writes files as if it were a minute later.
func put(dir, text string, names ...string) {
	for _, name := range names {
		path := filepath.Join(dir, name)
		testkit.Succeed(os.MkdirAll(filepath.Dir(path), 0o755))
		testkit.Succeed(os.WriteFile(path, []byte(text), 0o600))
		testkit.Succeed(os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)))
	}
}

func TestNothingSurvivesOfOneWhoWithdrew(t *testing.T) {
	before, after := oneParticipant(t)
	for name, c := range map[string]struct {
		earlier []command
		later   command
		// lost are files that have gone since.
		lost []string
	}{
		"an analysis":               {earlier: []command{analysing}, later: analysing},
		"an export":                 {earlier: []command{exporting}, later: exporting},
		"plots that no page lists":  {earlier: []command{analysing}, later: analysing, lost: []string{"report.html"}},
		"an export, by an analysis": {earlier: []command{exporting}, later: analysing},
		"an analysis, by an export": {earlier: []command{analysing}, later: exporting},
		"only answers as typed": {earlier: []command{exporting}, later: analysing,
			lost: []string{"participants.csv", "trials.csv", "shots.csv", "answers.csv", "replays"}},
	} {
		dir, clean := t.TempDir(), t.TempDir()
		saveIn(dir, before, c.earlier...)
		for _, lost := range c.lost {
			testkit.Succeed(os.RemoveAll(filepath.Join(dir, lost)))
		}
		put(dir, secret, ".answers.csv.ABCD2345.tmp", "figures/.ratings.png.ABCD2345.tmp", "replays/.simulated-1-trial-9-attempt-1.json.ABCD2345.tmp")
		for _, folder := range []string{dir, clean} {
			if folder == clean {
				saveIn(folder, after, c.earlier...)
			}
			put(folder, "the user's", "notes.txt", ".notes.txt.original.tmp", "figures/mine.svg", "replays/my-best-trial-1-attempt-1.json")
			saveIn(folder, after, c.later)
		}
		got := contentsOf(dir)
		if want := contentsOf(clean); !maps.Equal(got, want) || strings.Count(strings.Join(slices.Collect(maps.Values(got)), ""), "the user's") != 4 {
			t.Errorf("%s: the folder has %v, and not just as one that never had their data: %v", name, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
		}
		if document, analysed := got["result.json"]; analysed && !strings.Contains(document, `"keep_all": true`) {
			t.Errorf("%s: --keep-all is forgotten", name)
		}
	}
}

func TestAUsersFilesAreNotTakenForTheOtherCommands(t *testing.T) {
	data, _ := oneParticipant(t)
	for name, run := range map[string]command{"report.html": exporting, "figures/ratings.png": exporting, "trials.csv": analysing} {
		dir := t.TempDir()
		saveIn(dir, data, run)
		put(dir, "the user's", name)
		want := contentsOf(dir)
		if saveIn(dir, data, run); !maps.Equal(contentsOf(dir), want) {
			t.Errorf("a user's %s changes what is saved", name)
		}
	}
}

func TestWhatIsSavedIsPrivate(t *testing.T) {
	data, _ := oneParticipant(t)
	dir := filepath.Join(t.TempDir(), "out")
	check := func(when string) {
		walk(dir, func(name string, info fs.FileInfo) {
			if info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s, %s is %v", when, name, info.Mode())
			}
		})
	}
	saveIn(dir, data, exporting, analysing)
	check("in a new folder")

	// Version 0.1.0 left everything open.
	walk(dir, func(name string, info fs.FileInfo) {
		testkit.Succeed(os.Chmod(filepath.Join(dir, name), info.Mode()|0o044))
	})
	put(dir, "the user's", "notes.txt")
	saveIn(dir, data, analysing)
	check("in an open folder")

	home := t.TempDir()
	testkit.Succeed(os.Chmod(home, 0o755))
	testkit.Succeed(os.WriteFile(filepath.Join(home, "letter.txt"), nil, 0o600))
	saveIn(home, data, exporting, exporting)
	if folder, file := testkit.Must(os.Stat(home)).Mode().Perm(), testkit.Must(os.Stat(filepath.Join(home, "answers.csv"))).Mode(); folder != 0o755 || file != 0o600 {
		t.Errorf("a folder with another use is %v, and a file in it %v", folder, file)
	}
}

func TestAnswersAreExportedAsTyped(t *testing.T) {
	data, _ := oneParticipant(t)
	record := &data.data.Records[0]
	remark := record.Answers[len(record.Answers)-1]
	typed := []string{"- slow\n- jerky\n\n+ fun", "=1+1", "'=1+1", "fine;-)\t@you", "  <b>\"光\"\r\n\u202e\x1b "}
	record.Answers = nil
	for _, remark.Text = range typed {
		record.Answers = append(record.Answers, remark)
	}
	dir := t.TempDir()
	saveIn(dir, data, exporting)
	var document struct{ Answers []store.Answer }
	files := contentsOf(dir)
	testkit.Succeed(json.Unmarshal([]byte(files["answers.json"]), &document))
	if !slices.EqualFunc(document.Answers, typed, func(a store.Answer, text string) bool { return a.Text == text && a.Question == "remarks" }) {
		t.Errorf("got %+v", document.Answers)
	}
	if !strings.Contains(files["answers.csv"], ",'- slow - jerky + fun\n") {
		t.Errorf("the CSV is %s", files["answers.csv"])
	}
}
