package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"saucerhunt/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(8)
	testscript.Main(m, map[string]func(){"saucerhunt": main, "testbot": testBot})
}

func TestScripts(t *testing.T) { runScripts(t, "testdata/script") }

func runScripts(t *testing.T, dir string) {
	testscript.Run(t, testscript.Params{
		Dir:  dir,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"refused": refused, "failed": failed, "shows": shows, "fits": fits, "samples": samples, "append": appendLine},
		Setup: func(env *testscript.Env) error {
			recorded, err := os.ReadFile("../../replay/testdata/arcade-v1.json")
			return errors.Join(err, os.WriteFile(filepath.Join(env.WorkDir, "round.json"), recorded, 0o600),
				os.CopyFS(filepath.Join(env.WorkDir, "docs", "examples"), os.DirFS("../../docs/examples")),
				os.CopyFS(filepath.Join(env.WorkDir, "labs", "traffic", "testdata"), os.DirFS("../../labs/traffic/testdata")))
		},
		// Scripts run without DISPLAY, but other systems, and a Linux console, need none.
		Condition: func(name string) (bool, error) {
			if name != "nodisplay" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := os.Stat("/dev/fb0")
			return runtime.GOOS == "linux" && err != nil, nil
		},
	})
}

// refused ARGS... checks for status 2, no output, and one line on standard error.
func refused(ts *testscript.TestScript, _ bool, args []string) { endsWith(ts, statusBadInput, args) }

// failed ARGS... is refused for status 1.
func failed(ts *testscript.TestScript, _ bool, args []string) { endsWith(ts, statusFailure, args) }

func endsWith(ts *testscript.TestScript, status int, args []string) {
	exit, exited := errors.AsType[*exec.ExitError](ts.Exec("saucerhunt", args...))
	if !exited || exit.ExitCode() != status {
		ts.Fatalf("got %v, want status %d", exit, status)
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
