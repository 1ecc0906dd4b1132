package server

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay/internal/referee"
	"saucerhunt/labs/netplay/sim"
)

// A keeper is a server that keeps logs, and a player on it.
type keeper struct {
	*Server
	paths    chan string
	warnings []string
	played   chan struct{}
}

func keeping(t *testing.T, dir string) *keeper {
	k := &keeper{paths: make(chan string, 1), played: make(chan struct{})}
	menu := rangeMenu(t, "player.model=ideal", "game.duration_s=10", "netplay.compensation=timewarp")
	k.Server = New(Options{
		Menu: menu, Logs: dir, Warn: func(_ game.ID, trouble string) { k.warnings = append(k.warnings, trouble) },
		Saved: func(_ Log, path string, err error) {
			if err != nil {
				path = "error: " + err.Error()
			}
			k.paths <- path
		},
	})
	t.Cleanup(k.Close)
	go func() {
		defer close(k.played)
		if v, err := sim.Visit(t.Context(), k.Dial, menu, menu.Default(0), game.ID{}); err != nil || v.Hits < 5 {
			t.Errorf("the player got %+v and %v", v.Score, err)
		}
	}()
	return k
}

// onlyLogs returns every file of a folder, each of which must be a log that verifies.
func onlyLogs(t *testing.T, dir string) map[string]Log {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	logs := map[string]Log{}
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		log, err := ParseLog(string(text))
		if err == nil {
			err = log.Verify()
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		logs[path] = log
	}
	return logs
}

func TestServersThatShareAFolderKeepOneLogForEachGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Each plays its game 1 in the same second.
		dir := t.TempDir()
		keepers := []*keeper{keeping(t, dir), keeping(t, dir), keeping(t, dir)}
		time.Sleep(8 * time.Second)
		synctest.Wait()
		during := onlyLogs(t, dir)
		var paths []string
		for _, k := range keepers {
			<-k.played
			paths = append(paths, <-k.paths)
		}
		after := onlyLogs(t, dir)
		for _, path := range paths {
			part, whole := during[path+"l"], after[path]
			if len(during) != 3 || len(after) != 3 || part.ID != whole.ID || part.Score().Hits == 0 || whole.Ending != Finished {
				t.Errorf("%s: %d files with %+v became %d with %+v and %q", path, len(during), part.Score(), len(after), whole.Score(), whole.Ending)
			}
		}
	})
}

func TestNoGameWaitsForAStalledDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		k := keeping(t, dir)
		for range mostWriters {
			k.writers <- struct{}{}
		}
		<-k.played
		if len(onlyLogs(t, dir)) > 0 {
			t.Error("the disk was not stalled")
		}
		<-k.writers
		if path := <-k.paths; onlyLogs(t, dir)[path].Ending != Finished {
			t.Errorf("got %s", path)
		}
	})
}

func TestAJournalCatchesUpOnceItCanBeWritten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := filepath.Join(t.TempDir(), "logs")
		if err := os.WriteFile(dir, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		k := keeping(t, dir)
		time.Sleep(7 * time.Second)
		if err := os.Remove(dir); err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * time.Second)
		synctest.Wait()
		ticks := 0
		for _, log := range onlyLogs(t, dir) {
			ticks += log.Ticks()
		}
		if ticks < 80 || len(k.warnings) != 1 || !strings.Contains(k.warnings[0], "cannot be written") {
			t.Errorf("%d ticks were written, with the warnings %q", ticks, k.warnings)
		}
		// Nor is a game lost if its journal is cleared away.
		if err := os.RemoveAll(dir); err != nil {
			t.Fatal(err)
		}
		<-k.played
		if path := <-k.paths; onlyLogs(t, dir)[path].Ending != Finished {
			t.Errorf("got %s", path)
		}
	})
}

func TestALogNeverReplacesAnother(t *testing.T) {
	const writers = 20
	menu, dir := rangeMenu(t, "game.duration_s=1"), t.TempDir()
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			log, err := sim.Play(menu, menu.Default(0), game.ID{Number: i})
			if err == nil {
				_, err = (&logFile{stem: filepath.Join(dir, "same")}).finish(log)
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	var numbers []int
	for _, log := range onlyLogs(t, dir) {
		numbers = append(numbers, log.ID.Number)
	}
	if slices.Sort(numbers); len(numbers) != writers || len(slices.Compact(numbers)) != writers {
		t.Errorf("the folder has games %v", numbers)
	}
}

// BenchmarkJournal is what one second of one game costs: encoding an entry, and appending it.
func BenchmarkJournal(b *testing.B) {
	g := rangeMenu(b).Games[0]
	played := referee.New(g, game.ID{})
	played.Entry()
	for played.NextTick() <= time.Second {
		played.Step()
	}
	entry, file := played.Entry(), &logFile{stem: filepath.Join(b.TempDir(), "game")}
	for b.Loop() {
		file.unwritten = append(file.unwritten, entry.Line()...)
		if err := file.flush(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(entry.Line())), "B-written/op")
}
