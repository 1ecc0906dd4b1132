package outdir

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/testkit"
)

func TestOnlyOneHoldsAFolderAtATime(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "runs", "a")
	var holders, turns atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 500 {
				folder, err := Lock(dir)
				if err != nil {
					continue
				}
				if turns.Add(1); holders.Add(1) > 1 {
					t.Error("two hold the lock")
				}
				if !folder.Has(lockName) {
					t.Error("another has removed the lock's file")
				}
				holders.Add(-1)
				folder.Unlock()
			}
		})
	}
	if group.Wait(); turns.Load() < 2 {
		t.Errorf("the lock was taken %d times", turns.Load())
	}
}

func TestAFailedWriteLeavesTheFolderAsItWas(t *testing.T) {
	dir := t.TempDir()
	testkit.Succeed(Write(dir, Holding("a", []byte("first"))))
	failure := errors.New("no room")
	err := Write(dir, Holding("a", []byte("second")), Holding("figures/b", nil), File{Name: "c", Make: func() ([]byte, error) { return nil, failure }})
	entries, a := testkit.Must(os.ReadDir(dir)), testkit.Must(os.ReadFile(filepath.Join(dir, "a")))
	if !errors.Is(err, failure) || len(entries) != 1 || string(a) != "first" {
		t.Errorf("got %v, and the folder holds %v with %q", err, entries, a)
	}
}

func TestWithoutLocksTheLaterExperimentIsNotSaved(t *testing.T) {
	dir := t.TempDir()
	long, short := &Folder{Dir: dir}, &Folder{Dir: dir}
	testkit.Succeed(long.Claim(Experiment{Facts: []string{"long"}}, "result"))
	testkit.Succeed(short.Claim(Experiment{Facts: []string{"short"}}, "result"))
	testkit.Succeed(short.Save(func(dir string) error { return Write(dir, Holding("result", []byte("short"))) }))
	err := long.Save(func(dir string) error { return Write(dir, Holding("result", []byte("long"))) })
	if got := testkit.Must(os.ReadFile(filepath.Join(dir, "result"))); err == nil || string(got) != "short" {
		t.Errorf("got %v, and the result %q", err, got)
	}
}

func TestAMarkerOfOtherRulesGuardsOnlyResults(t *testing.T) {
	dir, later := t.TempDir(), Experiment{Facts: []string{"an experiment"}, Revision: 2}
	testkit.Succeed(Write(dir, Holding(ExperimentName, []byte("format_version = 1\nan experiment\n")), Holding("result", nil)))
	if other, ok := errors.AsType[*OtherRevisionError]((&Folder{Dir: dir}).Claim(later, "result")); !ok || other.Has != 1 {
		t.Errorf("got %v, want revision 1 refused", other)
	}
	testkit.Succeed(os.Remove(filepath.Join(dir, "result")))
	folder := &Folder{Dir: dir}
	testkit.Succeed(folder.Claim(later, "result"))
	testkit.Succeed(folder.Save(func(string) error { return nil }))
	if got := testkit.Must(readMarker(filepath.Join(dir, ExperimentName))); got.Revision != 2 {
		t.Errorf("the marker is %+v", got)
	}
}

func TestEarlierFilesGoOnlyWhenAllIsSaved(t *testing.T) {
	dir := t.TempDir()
	testkit.Succeed(Write(dir, Holding("figures/old", nil), Holding("figures/.old.ABCD2345.tmp", nil)))
	failing := File{Name: "new", Make: func() ([]byte, error) { return nil, errors.New("no room") }}
	if err := (Batch{Files: []File{failing}, Earlier: []string{"figures/old"}}).Write(dir); err == nil || !fileio.Exists(filepath.Join(dir, "figures", "old")) {
		t.Errorf("got %v, or the earlier file has gone", err)
	}
	testkit.Succeed(Batch{Files: []File{Holding("new", nil)}, Earlier: []string{"figures/old", "new", "missing"}}.Write(dir))
	if entries := testkit.Must(os.ReadDir(dir)); len(entries) != 1 || entries[0].Name() != "new" {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFileUnderWayIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no permission bits")
	}
	file := testkit.Must(Holding("a", nil).prepare(filepath.Join(t.TempDir(), "a"), fileio.Private))
	defer file.Discard()
	if mode := testkit.Must(os.Stat(file.Name())).Mode(); mode != 0o600 {
		t.Errorf("it is %v", mode)
	}
}
