package main

import (
	"fmt"
	"io"
	"time"
)

// An asyncPrinter prints lines without ever blocking their sender. If nobody reads them, as behind a paused pager, it drops them.
type asyncPrinter struct {
	lines   chan func()
	printed chan struct{}
}

func newAsyncPrinter() asyncPrinter {
	const room = 1000
	b := asyncPrinter{make(chan func(), room), make(chan struct{})}
	go func() {
		defer close(b.printed)
		for printLine := range b.lines {
			printLine()
		}
	}()
	return b
}

func (b asyncPrinter) printf(w io.Writer, format string, args ...any) {
	line := fmt.Sprintf(format, args...)
	select {
	case b.lines <- func() { _, _ = io.WriteString(w, line) }:
	default:
	}
}

// close gives the last lines a moment to be printed.
func (b asyncPrinter) close() {
	close(b.lines)
	select {
	case <-b.printed:
	case <-time.After(2 * time.Second):
	}
}
