package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// TestExamples runs the examples of the README, the docs and --help as scripts.
// In a console block, what follows a command must be its output. The others are
// made smaller, unless WHOLE_EXAMPLES is set.
func TestExamples(t *testing.T) {
	if testing.Short() {
		t.Skip("plays millions of games")
	}
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	scripts := map[string]string{"help": scriptOf(helpExamples(t, newRootCommand()))}
	blocks := regexp.MustCompile("(?s)```(?:console|sh)\n(.*?) *```")
	for _, page := range append(pages, "../../README.md") {
		var session strings.Builder
		for _, block := range blocks.FindAllStringSubmatch(readFile(t, page), -1) {
			session.WriteString(block[1] + "```\n")
		}
		if script := scriptOf(session.String()); script != "" {
			scripts[filepath.Base(page)] = script
		}
	}
	if !strings.Contains(scripts["README.md"], "\nshows ") {
		t.Fatal("found no example with output in the README")
	}
	dir := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name+".txtar"), []byte(script), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	runScripts(t, dir)
}

func helpExamples(t *testing.T, cmd *cobra.Command) string {
	if cmd.Example == "" {
		t.Errorf("%s has no examples", cmd.CommandPath())
	}
	examples := cmd.Example + "\n"
	for _, sub := range cmd.Commands() {
		examples += helpExamples(t, sub)
	}
	return examples
}

// scriptOf turns our commands in a shell session into a script, and leaves out other programs'.
func scriptOf(session string) string {
	command := regexp.MustCompile(`^\s*(\$ )?(?:saucerhunt|go run \./cmd/saucerhunt)( [^#>\n]*|\n)(?:> (\S+))?`)
	opensWindow := regexp.MustCompile(`^\s*(play\b.*|replay \S+\s*|--.*)?$`)
	needsServer := regexp.MustCompile(`^ (serve|join|study serve)\b`)
	var script, files strings.Builder
	inOutput, whole := false, os.Getenv("WHOLE_EXAMPLES") != ""
	for line := range strings.Lines(session) {
		match := command.FindStringSubmatch(line)
		switch {
		case match != nil && (needsServer.MatchString(match[2]) || strings.Contains(match[2], "python3") || !whole && strings.HasPrefix(match[2], " reproduce")):
			// These would take a fixed port, Python, or long at any size, so they get as far as their flags. Other tests run them.
			fmt.Fprintf(&script, "exec saucerhunt%s --help\n", strings.TrimRight(match[2], "\n"))
			inOutput = false
		case match != nil && opensWindow.MatchString(strings.TrimSpace(match[2])):
			// With no display, these get as far as the window.
			fmt.Fprintf(&script, "[nodisplay] ! exec saucerhunt %s\n[nodisplay] stderr 'no display'\n", strings.TrimSpace(match[2]))
		case match != nil:
			inOutput = match[1] != "" && match[3] == ""
			if !inOutput && !whole {
				match[2] += smaller(match[2])
			}
			fmt.Fprintf(&script, "exec saucerhunt%s\n", match[2])
			if match[3] != "" {
				fmt.Fprintf(&script, "cp stdout %s\n", match[3])
			}
			if inOutput {
				name := fmt.Sprint("output", script.Len())
				fmt.Fprintf(&script, "shows %s\n", name)
				fmt.Fprintf(&files, "-- %s --\n", name)
			}
		case line == "```\n":
			inOutput = false
		case inOutput:
			files.WriteString(line)
		}
	}
	return script.String() + files.String()
}

// smaller returns the flags that make an example quick.
func smaller(args string) (flags string) {
	cmd, _, _ := newRootCommand().Find(strings.Fields(args))
	if cmd.Flag("games") != nil {
		flags += " --games 10"
	}
	if cmd.Flag("participants") != nil {
		flags += " --participants 3"
	}
	if strings.Contains(args, "--policies all") {
		flags += " --set game.duration_s=4" // for tuned to learn from
	}
	return flags
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	link, punctuation := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`), regexp.MustCompile(`[^\w\n #-]`)
	code := regexp.MustCompile("(?s)```.*?```")
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(readFile(t, page), ""), -1) {
			target := readFile(t, filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page))))
			headings := strings.ReplaceAll(strings.ToLower(punctuation.ReplaceAllString(target, "")), " ", "-")
			if match[2] != "" && !strings.Contains(headings, "#-"+match[2]+"\n") {
				t.Errorf("%s links to %s, which has no such heading", page, match[0])
			}
		}
	}
}
