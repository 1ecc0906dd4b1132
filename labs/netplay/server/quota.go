package server

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// ErrQuota is the error of a game that has no log, since the folder was at its quota when the game began.
var ErrQuota = errors.New("the folder's logs have reached their quota")

// A quota bounds the logs in a folder. It deletes nothing. It is safe for concurrent use.
type quota struct {
	dir   string
	bytes int64 // 0 is no limit

	mutex     sync.Mutex
	used      int64
	countedAt time.Time
}

// hasRoom reports whether another game may have a log. It counts the folder again now and then, so it notices logs that are moved away.
func (q *quota) hasRoom(now time.Time) bool {
	const recountAfter = time.Minute
	if q.bytes == 0 {
		return true
	}
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if now.Sub(q.countedAt) >= recountAfter {
		q.used, q.countedAt = 0, now
		entries, _ := os.ReadDir(q.dir) // writing the log reports a faulty folder
		for _, entry := range entries {
			if suffix := filepath.Ext(entry.Name()); suffix == logSuffix || suffix == journalSuffix {
				q.used += sizeOf(filepath.Join(q.dir, entry.Name()))
			}
		}
	}
	return q.used < q.bytes
}

// add counts a log that is finished.
func (q *quota) add(path string) {
	size := sizeOf(path)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.used += size
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
