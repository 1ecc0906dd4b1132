package scene

import (
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/replay"
)

func TestHintsNameTheDeviceOfTheLastPress(t *testing.T) {
	h := playing(t, steady(t))
	for _, c := range []struct {
		in   Input
		want string
	}{
		{Input{Taps: []Point{{-1, -1}}, Touched: true}, "Tap a card to fire it, or the sky to fire all."},
		{Input{}, "Tap a card to fire it, or the sky to fire all."},
		{Input{Keys: []Key{PadLB}}, "Fire with a card's button. RT fires all at once."},
		{Input{Keys: []Key{"Z"}}, "Fire with a card's key. Space fires all at once."},
	} {
		if h.input(c.in); h.FiringHint() != c.want {
			t.Errorf("after %+v: %q", c.in, h.FiringHint())
		}
	}
}

func TestEveryTapOfOneFrameReachesAMenu(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.press("S")
	before, down := h.Settings.Volume, h.button("Volume").ValueArea().At(0.1, 0.5)
	if h.input(Input{Taps: []Point{down, down, down}}); h.Settings.Volume != before-3 {
		t.Errorf("the volume went from %d to %d", before, h.Settings.Volume)
	}
}

func TestWithPauseOnEnterTheRoundCanBeLeft(t *testing.T) {
	h := playing(t, steady(t))
	h.bind(pauseAction, Enter)
	h.press(Enter, keyDown, keyDown, Enter)
	h.on("")
}

func TestSpeedShowsWhilePaused(t *testing.T) {
	h := start(t, Options{Setup: steady(t), Open: OpenWatch})
	h.press(keySpace, keyUp)
	if got := h.Screen.(*HuntViewer).State(); got != "PAUSED · tick 0 · speed ×2" {
		t.Errorf("got %q", got)
	}
}

// oneFile is Files that opens what was last saved.
type oneFile struct{ contents []byte }

func (f *oneFile) Save(_ string, contents []byte) { f.contents = contents }

func (f *oneFile) Open(opened func(string, Recording, error)) {
	r, err := replay.Parse(string(f.contents))
	opened("mine.json", Recording{Replay: &r}, err)
}

func TestARoundIsSavedAsAFileAndOpenedAgain(t *testing.T) {
	h := start(t, Options{Setup: steady(t), Files: &oneFile{}})
	h.press("O")
	if h.wait(frame); !strings.HasPrefix(h.Notice(), "The file mine.json cannot") {
		t.Errorf("an empty file gives the notice %q", h.Notice())
	}
	h.press("P", Enter)
	h.until("Playing")
	h.atThreeSaucers(34, keySpace)
	points := h.results().Player.Points
	h.press("S", keyEscape, "O")
	h.until("Replay")
	if h.wait(11 * time.Second); points == 0 || h.match().State.Record().Points != points {
		t.Errorf("the round scored %v, and its replay %v", points, h.match().State.Record().Points)
	}
}

type fullStorage struct{}

func (fullStorage) Read(string) (string, error) { return "", fs.ErrNotExist }
func (fullStorage) Write(string, []byte) error  { return errors.New("it is full") }
func (fullStorage) Rename(_, _ string) error    { return errors.New("it is full") }
func (fullStorage) Place(string) string         { return "the browser" }

func TestFullStorageIsToldOnceAndPlayGoesOn(t *testing.T) {
	h := start(t, Options{Setup: steady(t)})
	h.options.Store = profile.OpenIn(fullStorage{}, func(string) {})
	h.press("P", Enter)
	h.until("Playing")
	h.atThreeSaucers(34, keySpace)
	if r := h.results(); len(r.Best) != 1 || len(h.notices) != 1 || !strings.HasSuffix(h.Notice(), "it is full") {
		t.Errorf("the best are %v, and the notices %q", r.Best, h.notices)
	}
}
