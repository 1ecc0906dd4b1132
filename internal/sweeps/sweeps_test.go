package sweeps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saucerhunt/internal/outdir"
)

// testdata/v1 holds two shards as format 1 saved them. Every later version must read them.
func TestFormat1StillMergesToWhatItsGamesGive(t *testing.T) {
	merged, err := Merge([]string{"testdata/v1/part-2", "testdata/v1/part-1"}, "later")
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := New(merged.Experiment, Whole(), "later")
	if err != nil {
		t.Fatal(err)
	}
	if err := fresh.Play(t.Context(), 1, nil); err != nil {
		t.Fatal(err)
	}
	got, want := merged.sweep.(huntSweep).Result(1), fresh.sweep.(huntSweep).Result(1)
	for i := range want.Conditions {
		if a, b := got.Conditions[i], want.Conditions[i]; fmt.Sprint(a.Points, a.Weapons, *a.Gain) != fmt.Sprint(b.Points, b.Weapons, *b.Gain) {
			t.Errorf("condition %d is %+v, want %+v", i, a, b)
		}
	}
	if got.Games != 40 || len(got.Conditions) != 4 || len(merged.Warnings) != 2 || !strings.Contains(merged.Warnings[0], "were played by version") {
		t.Errorf("%d games, %d conditions and the warnings %q", got.Games, len(got.Conditions), merged.Warnings)
	}
}

func TestAChangedDigitIsNoticed(t *testing.T) {
	data, err := os.ReadFile("testdata/v1/part-1/sums.json")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, outdir.SumsName), []byte(strings.Replace(string(data), `"hits":`, `"hits":1`, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Merge([]string{dir, "testdata/v1/part-2"}, ""); err == nil || !strings.Contains(err.Error(), "checksum") {
		t.Errorf("got %v, want the checksum named", err)
	}
}

func TestShardsCoverEveryGameOnce(t *testing.T) {
	for _, c := range [][2]int{{7, 7}, {1000, 3}, {1_000_000_000, maxShards}} {
		next := 1
		for index := 1; index <= c[1]; index++ {
			first, last := Shard{index, c[1]}.span(c[0])
			if first != next || last < first {
				t.Fatalf("shard %d/%d of %d games is %d to %d, after %d", index, c[1], c[0], first, last, next-1)
			}
			next = last + 1
		}
		if next != c[0]+1 {
			t.Errorf("%d shards of %d games end on %d", c[1], c[0], next-1)
		}
	}
}
