package server

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"saucerhunt/internal/testkit"
)

func TestTheQuotaCountsLogsAndNoticesWhenTheyAreMovedAway(t *testing.T) {
	q, now := quota{dir: t.TempDir(), bytes: 100}, time.Now()
	write := func(name string, bytes int) string {
		path := filepath.Join(q.dir, name)
		testkit.Succeed(os.WriteFile(path, make([]byte, bytes), 0o600))
		return path
	}
	write("notes.txt", 500)
	old := write("old.jsonl", 60)
	if !q.hasRoom(now) {
		t.Error("60 bytes of logs fill it")
	}
	if q.add(write("new.json", 40)); q.hasRoom(now) || q.hasRoom(now.Add(time.Minute)) {
		t.Error("100 bytes of logs leave room")
	}
	if testkit.Succeed(os.Remove(old)); !q.hasRoom(now.Add(2 * time.Minute)) {
		t.Error("it is still full")
	}
}
