package main

import (
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"saucerhunt": main}) }

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"refused": refused,
		"shows":   shows,
		"fits":    fits,
	}})
}

// refused ARGS... checks for status 2, no output, and one line on standard error.
func refused(ts *testscript.TestScript, _ bool, args []string) {
	exit, failed := errors.AsType[*exec.ExitError](ts.Exec("saucerhunt", args...))
	if !failed || exit.ExitCode() != statusBadInput {
		ts.Fatalf("got %v, want status %d", exit, statusBadInput)
	}
	if ts.ReadFile("stdout") != "" || strings.Count(ts.ReadFile("stderr"), "\n") != 1 {
		ts.Fatalf("want nothing on stdout and one line on stderr")
	}
}

// shows FILE checks that the output is the file's text, where a line of "..." stands for any lines.
func shows(ts *testscript.TestScript, _ bool, args []string) {
	rest := ts.ReadFile("stdout")
	parts := strings.Split(ts.ReadFile(args[0]), "...\n")
	for i, part := range parts {
		before, after, found := strings.Cut(rest, part)
		if !found || i == 0 && before != "" || i == len(parts)-1 && part != "" && after != "" {
			ts.Fatalf("the output does not show:\n%s", part)
		}
		rest = after
	}
}

// fits N checks that no line of the output has more than N characters.
func fits(ts *testscript.TestScript, _ bool, args []string) {
	most, err := strconv.Atoi(args[0])
	ts.Check(err)
	for line := range strings.SplitSeq(ts.ReadFile("stdout"), "\n") {
		if len([]rune(line)) > most {
			ts.Fatalf("too wide: %s", line)
		}
	}
}
