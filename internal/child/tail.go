package child

import (
	"io"
	"strings"
)

// A tail keeps the end of what is written to it, and copies all of it to a log.
type tail struct {
	log  io.Writer
	kept []byte
}

const tailBytes, tailLines = 2000, 12

func (t *tail) Write(text []byte) (int, error) {
	t.kept = append(t.kept, text...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	_, _ = t.log.Write(text) // a log that fails must not stop the program
	return len(text), nil
}

func (t *tail) String() string {
	text := strings.ToValidUTF8(strings.ReplaceAll(string(t.kept), "\r\n", "\n"), "\uFFFD")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
