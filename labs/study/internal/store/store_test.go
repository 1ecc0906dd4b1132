package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/study/internal/design"
)

func planOf(t *testing.T, overrides ...string) design.Plan {
	return testkit.Must(design.Load(t.Context(), "range-study", overrides)).Plan
}

func started(t *testing.T, simulated bool) (*Store, string) {
	path := filepath.Join(t.TempDir(), "a folder #1", "100%?.db")
	s := testkit.Must(Start(path, planOf(t), simulated))
	t.Cleanup(func() { _ = s.Close() })
	return s, path
}

func refuses(t *testing.T, want string) func(*Store, error) {
	return func(s *Store, err error) {
		t.Helper()
		if err == nil {
			_ = s.Close()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestADesignCanChangeOnlyUntilThereIsData(t *testing.T) {
	first, path := started(t, false)
	second := testkit.Must(Start(path, planOf(t, "game.duration_s=5"), false))
	defer func() { _ = second.Close() }()
	if _, err := first.Enrol("a", 0); err == nil {
		t.Error("a server of the old design took a participant")
	}
	testkit.Must(second.Enrol("a", 0))
	refuses(t, "has data from 1 participant under another design, and the two could not be analysed together. The new one differs: it lacks game.duration_s=5")(Start(path, planOf(t), false))
	again := testkit.Must(Start(path, planOf(t, "game.duration_s=5", "study.max_participants=1"), false))
	defer func() { _ = again.Close() }()
	if _, err := again.Enrol("b", 0); again.StatusToken != second.StatusToken || testkit.Must(again.Enrol("a", 0)).Number != 1 || !errors.Is(err, ErrFull) {
		t.Errorf("got %+v and %v", again.Study, err)
	}
}

func TestSimulatedDataNeverMixesWithPeoples(t *testing.T) {
	_, people := started(t, false)
	models, dry := started(t, true)
	testkit.Must(models.Enrol("a", 0))
	refuses(t, "never mixes")(Start(people, planOf(t), true))
	refuses(t, "never mixes")(Start(dry, planOf(t), false))
	again := testkit.Must(Start(dry, planOf(t, "study.repeats=2"), true))
	defer func() { _ = again.Close() }()
	if p := testkit.Must(again.Enrol("b", 0)); p.Number != 1 || len(lists.Where(p.Steps, design.Step.Plays)) != 19 {
		t.Errorf("a second dry run starts with %+v", p)
	}
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	s, path := started(t, false)
	whole := testkit.Must(os.ReadFile(path))
	after := func(statement string) []byte {
		testkit.Must(s.db.Exec(statement))
		return testkit.Must(os.ReadFile(path))
	}
	for _, c := range []struct {
		contents []byte
		want     string
	}{
		{[]byte("participant,score\n1,2\n"), "is not a study's database"},
		{whole[:len(whole)/2], "is damaged"},
		{after("PRAGMA user_version = 99"), "schema version 99 is newer"},
		{after("PRAGMA application_id = 0"), "is not a study's database"},
	} {
		other := filepath.Join(t.TempDir(), "other.db")
		testkit.Succeed(os.WriteFile(other, c.contents, 0o600))
		refuses(t, c.want)(Open(other))
		if refuses(t, c.want)(Start(other, s.Plan, false)); !bytes.Equal(testkit.Must(os.ReadFile(other)), c.contents) {
			t.Errorf("the file that %s was changed", c.want)
		}
	}
	refuses(t, "no such file")(Open(path + "x"))
}

func TestAMigrationIsWholeOrNothing(t *testing.T) {
	s, _ := started(t, false)
	testkit.Must(s.Enrol("a", 0))
	next := append(migrations(), "ALTER TABLE participants ADD COLUMN site TEXT")
	migrateTo := func(steps []string) error { return s.transact(func(tx *sql.Tx) error { return migrate(tx, steps) }) }
	if err := migrateTo(append(slices.Clone(next), "nonsense")); err == nil || testkit.Must(versionOf(s.db, 9, false)) != len(migrations()) {
		t.Fatalf("a bad migration gave %v", err)
	}
	if err := errors.Join(migrateTo(next), migrateTo(next)); err != nil || testkit.Must(versionOf(s.db, 9, false)) != len(next) || testkit.Must(s.Find("a")).Number != 1 {
		t.Errorf("got %v", err)
	}
}

func TestWithdrawingLeavesNoTraceInTheFile(t *testing.T) {
	s, path := started(t, false)
	for _, token := range []Token{"leaver", "stayer"} {
		testkit.Succeed(s.Answer(testkit.Must(s.Enrol(token, 0)).Number, 0, []Answer{{Question: "plays", Text: strings.Repeat("said the "+string(token), 500)}}))
	}
	code := testkit.Must(s.Find("leaver")).Code
	testkit.Succeed(errors.Join(s.Withdraw(1), s.Withdraw(1)))
	file, data := testkit.Must(os.ReadFile(path)), testkit.Must(s.Data(WithLogs))
	if bytes.Contains(file, []byte("leaver")) || bytes.Contains(file, []byte(code)) || !bytes.Contains(file, []byte("said the stayer")) || data.Withdrawn != 1 || len(data.Records) != 1 {
		t.Errorf("it has %+v", data)
	}
	if files := testkit.Must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}

func TestTheRowOfADropoutIsDealtAgain(t *testing.T) {
	s, _ := started(t, true)
	var rows []int
	for i := range 5 {
		if i == 3 {
			testkit.Must(s.db.Exec(`UPDATE participants SET active = active - 3600, step = CASE number WHEN 1 THEN steps ELSE 0 END WHERE number < 3`))
		}
		rows = append(rows, testkit.Must(s.Enrol(Token(fmt.Sprint(i)), 0)).Row)
	}
	if !slices.Equal(rows, []int{0, 1, 2, 1, 3}) {
		t.Errorf("got %v", rows)
	}
}

func TestAFullDatabaseIsAnErrorAndChangesNothing(t *testing.T) {
	s, _ := started(t, false)
	testkit.Must(s.Enrol("a", 0))
	testkit.Must(s.db.Exec(`PRAGMA max_page_count = 1`))
	err := s.Answer(1, 0, []Answer{{Question: "plays", Rating: 3}, {Question: "why", Text: strings.Repeat("x", 1<<16)}})
	if record := testkit.Must(s.Data(WithoutLogs)).Records[0]; !errors.Is(err, ErrDisk) || record.Step != 0 || record.Answers != nil {
		t.Errorf("got %v, and %+v", err, record)
	}
}
