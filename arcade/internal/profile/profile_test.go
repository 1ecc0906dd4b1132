package profile

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/replay"
)

func open(dir string) (*Store, *[]string) {
	var warnings []string
	return Open(dir, "", func(message string) { warnings = append(warnings, message) }), &warnings
}

func paper() hunt.Config {
	config := hunt.DefaultConfig()
	config.Config = gametest.Paper()
	return config
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func holds(path, text string) bool {
	data, err := os.ReadFile(path)
	return err == nil && string(data) == text
}

func TestFilesOfVersion1Open(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	store, warnings := open(dir)
	want := Settings{
		Network: &Network{LatencyMS: 198, GapMS: 33, Policy: game.Priority}, Volume: 3,
		FullScreen: true, ReducedFlashing: true, SeenHowToPlay: true, Keys: map[string]string{"weapon_1": "J"},
	}
	if got := store.Settings(); !reflect.DeepEqual(got, want) || len(*warnings) > 0 {
		t.Errorf("settings %+v and warnings %q, want %+v", got, *warnings, want)
	}
	if got, want := store.Scores(paper()), []Score{{Points: 48.5, Date: "2026-12-25", Seed: 7, Game: 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("scores %+v, want %+v", got, want)
	}
	want.Volume = 0
	if store.SaveSettings(want); !reflect.DeepEqual(store.Settings(), want) {
		t.Errorf("saved %+v and read %+v", want, store.Settings())
	}
}

func TestScoresAreKeptApartByRulesAndNetwork(t *testing.T) {
	store, _ := open(t.TempDir())
	store.AddScore(paper(), Score{Points: 5})
	for name, c := range map[string]struct {
		edit func(*hunt.Config)
		want int
	}{
		"latency":  {func(c *hunt.Config) { c.Network.LatencyMS++ }, 0},
		"policy":   {func(c *hunt.Config) { c.Network.Policy = game.Priority }, 0},
		"damage":   {func(c *hunt.Config) { c.Weapons[0].Damage++ }, 0},
		"duration": {func(c *hunt.Config) { c.Game.DurationS++ }, 0},
		"pipeline": {func(c *hunt.Config) { c.Pipeline.FPS = 30 }, 0},
		"the AI":   {func(c *hunt.Config) { c.Player.Model = ai.Chooser }, 1},
	} {
		config := paper()
		if c.edit(&config); len(store.Scores(config)) != c.want {
			t.Errorf("with another %s there are %d scores, want %d", name, len(store.Scores(config)), c.want)
		}
	}
}

func TestTwoWindowsKeepTheBestTen(t *testing.T) {
	dir := t.TempDir()
	first, _ := open(dir)
	second, _ := open(dir)
	for i := range 12 {
		if place := []*Store{first, second}[i%2].AddScore(paper(), Score{Points: float64(i)}); place != 0 {
			t.Errorf("score %d took place %d, want 0", i, place)
		}
	}
	if tie, low := first.AddScore(paper(), Score{Points: 11}), first.AddScore(paper(), Score{Points: 1}); tie != 1 || low != -1 {
		t.Errorf("a tie took place %d and a low score %d, want 1 and -1", tie, low)
	}
	reopened, _ := open(dir)
	if scores := reopened.Scores(paper()); len(scores) != 10 || scores[9].Points != 3 {
		t.Errorf("kept %+v, want ten down to 3", scores)
	}
}

func TestDamagedFilesAreSetAsideAndNeverOverwritten(t *testing.T) {
	dir := t.TempDir()
	for i, damage := range []string{"", `{"format_version": 1, "vol`, `{"format_version": 1, "volume": 99, "boards": [{}]}`, "\x00\x00\x01"} {
		write(t, filepath.Join(dir, settingsName), damage)
		write(t, filepath.Join(dir, scoresName), damage)
		store, warnings := open(dir)
		store.SaveSettings(store.Settings())
		store.AddScore(paper(), Score{Points: 1})
		aside := []string{".damaged", ".damaged-2", ".damaged-3", ".damaged-4"}[i]
		if !holds(filepath.Join(dir, settingsName+aside), damage) || !holds(filepath.Join(dir, scoresName+aside), damage) {
			t.Errorf("%q was not kept as %s", damage, aside)
		}
		if store.Settings().Volume != 6 || len(*warnings) != 2 {
			t.Errorf("%q gave %+v and warnings %q", damage, store.Settings(), *warnings)
		}
	}
}

func TestANewerFileIsLeftAlone(t *testing.T) {
	const newer = `{"format_version": 2, "boards": "elsewhere"}`
	dir := t.TempDir()
	write(t, filepath.Join(dir, scoresName), newer)
	store, warnings := open(dir)
	store.AddScore(paper(), Score{Points: 1})
	if !holds(filepath.Join(dir, scoresName), newer) || len(*warnings) != 1 || !strings.Contains((*warnings)[0], "upgrade") {
		t.Errorf("the file was changed, or the warnings were %q", *warnings)
	}
}

func TestAFolderThatCannotBeWrittenCostsAWarning(t *testing.T) {
	// A file in the way stops root too, where permissions would not.
	blocked := filepath.Join(t.TempDir(), "home")
	write(t, blocked, "")
	store, warnings := open(filepath.Join(blocked, "saucerhunt"))
	for range 2 {
		store.SaveSettings(Settings{})
		store.AddScore(paper(), Score{Points: 1})
		if path := store.SaveReplay(replay.Replay{Config: paper()}, time.Time{}); path != "" {
			t.Errorf("saved a replay as %s", path)
		}
	}
	if len(*warnings) != 2 || len(store.Scores(paper())) != 2 {
		t.Errorf("warnings %q and scores %v, want two of each", *warnings, store.Scores(paper()))
	}
}

func TestReplaysOfOneSecondGetTheirOwnFiles(t *testing.T) {
	store, _ := open(t.TempDir())
	r := replay.Replay{Config: paper()}
	if first, second := store.SaveReplay(r, time.Time{}), store.SaveReplay(r, time.Time{}); first == "" || second == "" || first == second {
		t.Errorf("saved as %q and %q", first, second)
	}
}
