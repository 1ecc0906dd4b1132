package configs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
)

func gridOf(t *testing.T, source string, variations ...string) configs.Grid[hunt.Config] {
	t.Helper()
	grid, err := configs.LoadGrid(hunt.DefaultConfig(), source, nil, variations)
	if err != nil {
		t.Fatal(err)
	}
	return grid
}

func TestRangesStepInDecimalAndSurviveSaving(t *testing.T) {
	for values, want := range map[string]string{
		"0:0.3:0.1":         "[0 0.1 0.2 0.3]",
		"0:10:4":            "[0 4 8]",
		"3:1:-1":            "[3 2 1]",
		"5:5:1":             "[5]",
		"7, 1e1:14:1, 0.5,": "[7 10 11 12 13 14 0.5]",
	} {
		grid := gridOf(t, "paper", "network.gap_ms="+values, "network.policy=priority,fifo")
		if got := fmt.Sprint(grid.Axes[0].Values); got != want {
			t.Errorf("%s is %s, want %s", values, got, want)
		}
		path := filepath.Join(t.TempDir(), "grid.toml")
		if err := os.WriteFile(path, grid.Encode(""), 0o600); err != nil {
			t.Fatal(err)
		}
		if read := gridOf(t, path); !reflect.DeepEqual(read, grid) {
			t.Errorf("%s came back as %v", values, read.Axes)
		}
	}
}

func TestEachConditionHasItsOwnWeapons(t *testing.T) {
	grid := gridOf(t, "paper", "weapon.heavy.damage=2,3", "network.gap_ms=5,6")
	conditions, err := grid.Configs()
	if err != nil {
		t.Fatal(err)
	}
	var got []float64
	for _, config := range append(conditions, grid.Base) {
		got = append(got, config.Weapons[1].Damage, config.Network.GapMS)
	}
	if want := []float64{2, 5, 2, 6, 3, 5, 3, 6, 16, 99}; !reflect.DeepEqual(got, want) {
		t.Errorf("damages and gaps are %v, want %v", got, want)
	}
}
