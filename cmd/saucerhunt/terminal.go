package main

import (
	"io"

	"saucerhunt/internal/prose"
)

// A plainWriter keeps control characters from reaching a terminal, which would obey them. Every
// command's output and errors pass through one, since any may quote a name from a file or a server.
type plainWriter struct{ raw io.Writer }

func (w plainWriter) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.raw, prose.EscapeControls(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
