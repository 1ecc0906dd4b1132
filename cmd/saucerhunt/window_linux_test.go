package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A desktop is the real binary in a window on an X server of the test's own.
type desktop struct {
	t              *testing.T
	ctx            context.Context
	env            []string
	home           string
	game           *exec.Cmd
	window         string
	stdout, stderr bytes.Buffer
}

func newDesktop(t *testing.T) *desktop {
	if testing.Short() {
		t.Skip("opens a window")
	}
	for program, debianPackage := range map[string]string{"Xvfb": "xvfb", "xdotool": "xdotool"} {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
			t.Fatalf("%s is missing: install the %s package", program, debianPackage)
		} else if err != nil {
			t.Skipf("%s is missing: install the %s package", program, debianPackage)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	server := exec.CommandContext(ctx, "Xvfb", "-displayfd", "1", "-screen", "0", "1024x600x24", "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) } // so that it removes its lock
	numbers, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		cancel()
		_ = server.Wait()
	})
	number, err := bufio.NewReader(numbers).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d := &desktop{t: t, ctx: ctx, home: t.TempDir()}
	// There is no sound device: no server to reach, and an empty ALSA config.
	d.env = []string{
		"PATH=" + os.Getenv("PATH"), "DISPLAY=:" + strings.TrimSpace(number), "HOME=" + d.home,
		"PULSE_SERVER=unix:" + d.path("no-sound"), "ALSA_CONFIG_PATH=/dev/null",
	}
	return d
}

func (d *desktop) path(name string) string { return filepath.Join(d.home, name) }

func (d *desktop) write(name, text string) {
	if err := os.MkdirAll(filepath.Dir(d.path(name)), 0o700); err != nil {
		d.t.Fatal(err)
	}
	if err := os.WriteFile(d.path(name), []byte(text), 0o600); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desktop) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.ctx, program, args...)
	cmd.Env, cmd.Dir = d.env, d.home
	return cmd
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	output, err := d.command("xdotool", args...).Output()
	if err != nil {
		_ = d.game.Process.Kill()
		_ = d.game.Wait()
		d.t.Fatalf("xdotool %v: %v\nthe game said: %s", args, err, &d.stderr)
	}
	return strings.TrimSpace(string(output))
}

func (d *desktop) start(args ...string) {
	d.game = d.command("saucerhunt", args...)
	d.game.Stdout, d.game.Stderr = &d.stdout, &d.stderr
	if err := d.game.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.window = d.xdotool("search", "--sync", "--onlyvisible", "--limit", "1", "--name", "^Saucer Hunt")
	d.xdotool("windowfocus", "--sync", d.window)
}

func (d *desktop) press(keys ...string) {
	d.xdotool(append([]string{"key", "--delay", "0"}, keys...)...)
}

// await returns once the window's title names the screen. It presses the keys again and
// again while it waits, so they must do no harm on the way.
func (d *desktop) await(screen string, keys ...string) {
	d.t.Helper()
	title := strings.TrimSuffix("Saucer Hunt - "+screen, " - ")
	for waited := 0; d.xdotool("getwindowname", d.window) != title; waited++ {
		if len(keys) > 0 && waited%15 == 0 {
			d.press(keys...)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (d *desktop) ends(status int) {
	d.t.Helper()
	if err := d.game.Wait(); d.game.ProcessState.ExitCode() != status {
		d.t.Fatalf("got %v, want status %d\n%s", err, status, &d.stderr)
	}
}

func (d *desktop) interrupt() {
	d.t.Helper()
	if err := d.game.Process.Signal(os.Interrupt); err != nil {
		d.t.Fatal(err)
	}
	d.ends(statusInterrupted)
}

// verified checks that the game printed this score, and that its replay gives the same with no window.
func (d *desktop) verified(score int) (replayPath string) {
	d.t.Helper()
	saved := regexp.MustCompile(fmt.Sprintf(`^Score %d, replay (.+)\n$`, score)).FindStringSubmatch(d.stdout.String())
	if saved == nil {
		d.t.Fatalf("the game printed %q, want a score of %d", &d.stdout, score)
	}
	verify := d.command("saucerhunt", "replay", saved[1], "--verify")
	verify.Env = []string{}
	if output, err := verify.CombinedOutput(); err != nil || !strings.HasPrefix(string(output), fmt.Sprintf("Score %d verified", score)) {
		d.t.Fatalf("verifying gave %v: %s", err, output)
	}
	return saved[1]
}

// watch opens a replay, lets it draw some frames, and ends it.
func (d *desktop) watch(path string) {
	d.t.Helper()
	d.start("replay", path)
	d.await("Replay")
	time.Sleep(500 * time.Millisecond)
	d.interrupt()
}

// sureThing has one slow saucer that every weapon hits whenever it is fired, so
// that each press shows as a digit of the score however busy the machine is.
const sureThing = `
saucer = {max_cells_per_tick = 0.1, dies_on_hit = false}
network = {latency_ms = 66, gap_ms = 33}
weapon = [
  {name = "key", damage = 1, speed = 20, aoe = 100},
  {name = "click", damage = 10, speed = 20, aoe = 100},
  {name = "rest", damage = 100, speed = 20, aoe = 100},
]`

func TestARoundInTheWindowVerifiesHeadless(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.write("sure.toml", sureThing)
	d.start("play", "sure.toml", "--set", "game.duration_s=5")
	d.await("Playing", "Return")
	d.press("1") // down and up at once, within one frame
	d.xdotool("mousemove", "--window", d.window, "432", "445", "click", "1")
	d.await("Results")
	d.await("", "Escape")
	d.press("q")
	d.ends(statusOK)
	if d.stderr.Len() > 0 {
		t.Errorf("the game complained: %s", &d.stderr)
	}
	replayPath := d.verified(11)
	if scores := readFile(t, d.path(".config/saucerhunt/scores.json")); !strings.Contains(scores, `"points": 11,`) {
		t.Errorf("the score was not kept: %s", scores)
	}

	d.watch(replayPath)
}

func TestAStageOfInvasionInTheWindowVerifiesAndIsKept(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.write("calm.toml", "[[stage]]\nname = 'Calm'\nduration_s = 10\ngap_ms = 100\ncarriers = 1\n")
	d.start("play", "calm.toml")
	d.await("Invasion")
	d.await("Playing", "Return")
	d.xdotool("keydown", "Left", "sleep", "0.5", "keyup", "Left", "key", "1")
	d.await("Debrief")
	d.interrupt()
	inputs := readFile(t, d.verified(320)) // the darts cannot hurt a carrier, so that is the cities' bonus
	if !strings.Contains(inputs, `"fire": 1`) || strings.Count(inputs, `"aim"`) < 4 {
		t.Errorf("the replay lacks the presses: %s", inputs)
	}
	if progress := readFile(t, d.path(".config/saucerhunt/campaign.json")); !strings.Contains(progress, `"points": 320`) {
		t.Errorf("the score was not kept: %s", progress)
	}
}

func TestLosingFocusPausesAndCtrlCKeepsTheRound(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.write("sure.toml", sureThing)
	d.write(".config/saucerhunt/settings.json", `{"format_version": 1, "vol`)
	d.start("play", "sure.toml")
	d.await("Playing", "Return")
	d.press("space")
	time.Sleep(2 * time.Second) // for the bullets to land
	d.xdotool("windowfocus", d.xdotool("search", "--maxdepth", "0", "--name", ""))
	d.await("Paused")
	d.interrupt()
	d.verified(111)
	if aside := readFile(t, d.path(".config/saucerhunt/settings.json.damaged")); !strings.HasSuffix(aside, "vol") || !strings.Contains(d.stderr.String(), "set aside") {
		t.Errorf("the damaged settings became %q, and the game said %q", aside, &d.stderr)
	}
}

func TestEveryScreenDrawsWithTwelveWeapons(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	config := "game.duration_s = 3\nnetwork = {latency_ms = 99, gap_ms = 99, policy = 'priority'}\n"
	for i := range 12 {
		config += fmt.Sprintf("[[weapon]]\nname = 'weapon %d'\ndamage = %[1]d\nspeed = 4\naoe = %[1]d\n", i)
	}
	d.write("twelve.toml", config)
	d.start("play", "twelve.toml", "--seed", "1")
	d.await("Settings", "s")
	for _, step := range [][2]string{
		{"k", "Keys"}, {"Escape", "Settings"}, {"Escape", ""},
		{"w", "Watching the AI"}, {"Right", "Watching the AI"}, {"Escape", ""},
		{"b", "Side by side"}, {"Right", "Side by side"}, {"Escape", ""},
		{"h", "How to play"}, {"Return", "Playing"}, {"space", "Results"},
	} {
		d.press(step[0])
		d.await(step[1])
		time.Sleep(100 * time.Millisecond) // for some frames of it
	}
	d.await("Replay", "v")
	d.await("", "Escape")
	d.press("q")
	d.ends(statusOK)
}

// hugeTarget fills the range's field, so that a click on its middle hits however busy the machine is.
const hugeTarget = "game.duration_s = 4\nrange = {width_px = 600, target_px = 600, edge_points = 100}\n"

func TestJoiningAServerAndWatchingItsLog(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.write("sure.toml", sureThing)
	s := startServer(t, d.path("sure.toml"), "--set", "game.duration_s=5", "--set", "netplay.compensation=both")
	d.start("join", s.address)
	d.await("Lobby")
	d.press("p")
	d.await("Playing")
	time.Sleep(500 * time.Millisecond) // for the first saucer
	d.press("Tab", "1", "3")
	score, ending, log := s.ended()
	if score != "101" || ending != "finished" {
		t.Errorf("the score is %s, and the ending %q", score, ending)
	}
	d.await("Lobby")
	d.interrupt()

	d.watch(log)
}

func TestTheRangeInsideTheProcess(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.write("huge.toml", hugeTarget)
	d.start("play", "huge.toml")
	d.await("Lobby")
	d.press("p")
	d.await("Playing")
	time.Sleep(500 * time.Millisecond) // for the first target
	d.press("Tab")
	d.xdotool("mousemove", "--window", d.window, "432", "260", "click", "1")
	d.await("Lobby")
	d.interrupt()

	d.watch(d.verified(100))
}
