package main

import (
	"fmt"
	"io"
	"time"
)

// A bulletin prints lines without ever making their sender wait. If nobody reads them, as behind a paused pager, it drops them.
type bulletin struct {
	lines   chan func()
	printed chan struct{}
}

func newBulletin() bulletin {
	const room = 1000
	b := bulletin{make(chan func(), room), make(chan struct{})}
	go func() {
		defer close(b.printed)
		for printLine := range b.lines {
			printLine()
		}
	}()
	return b
}

func (b bulletin) post(w io.Writer, format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	select {
	case b.lines <- func() { _, _ = io.WriteString(w, line) }:
	default:
	}
}

// close gives the last lines a moment to be printed.
func (b bulletin) close() {
	close(b.lines)
	select {
	case <-b.printed:
	case <-time.After(2 * time.Second):
	}
}
