package configs_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/testkit"
	"saucerhunt/uplink/trace"
)

func savedOf(grid configs.Grid[hunt.Config]) configs.Saved[hunt.Config] {
	return configs.Saved[hunt.Config]{Grid: grid, Defaults: hunt.DefaultConfig()}
}

func mustComeBack(t *testing.T, saved configs.Saved[hunt.Config]) {
	t.Helper()
	dir := t.TempDir()
	testkit.Succeed(saved.Check(dir, ""))
	testkit.Succeed(outdir.Write(dir, saved.Files(dir, "")...))
	if difference := configs.Difference(savedOf(gridOf(t, filepath.Join(dir, configs.SavedName))).Facts(), saved.Facts()); difference != "" {
		t.Errorf("the saved config is another: %s", difference)
	}
}

func TestAGridIsReadBackOrRefused(t *testing.T) {
	uneven := func(n int) configs.Saved[hunt.Config] {
		values := make([]string, n)
		for i := range values {
			values[i] = fmt.Sprintf("%.4f", math.Pow(float64(i), 1.1))
		}
		return savedOf(gridOf(t, "paper", "network.latency_ms="+strings.Join(values, ",")))
	}
	mustComeBack(t, uneven(3000))
	mustComeBack(t, savedOf(gridOf(t, "paper", "network.latency_ms=0:999.99:0.01")))
	if err := uneven(8000).Check(t.TempDir(), ""); !errors.Is(err, configs.ErrTooLarge) {
		t.Errorf("a grid of over 64 KiB gave %v", err)
	}
}

func TestTheLargestTraceIsReadBack(t *testing.T) {
	if testing.Short() {
		t.Skip("writes and reads 34 MB")
	}
	grid := gridOf(t, "paper")
	largest := &trace.Trace{Kind: trace.Mahimahi, Opportunities: slices.Repeat([]time.Duration{30 * 24 * time.Hour}, 2_000_000)}
	grid.Base.Network.Trace, grid.Recordings = "large", configs.Recordings{"large": testkit.Must(largest.Recording())}
	mustComeBack(t, savedOf(grid))
}

func TestAConfigThatLacksKeysAtTheirDefaultsIsTheSame(t *testing.T) {
	dir, saved := t.TempDir(), savedOf(gridOf(t, "paper"))
	lines := slices.DeleteFunc(configs.Lines(saved.Base), func(line string) bool { return strings.HasPrefix(line, "trace") })
	testkit.Succeed(os.WriteFile(filepath.Join(dir, configs.SavedName), []byte(strings.Join(lines, "\r\n")), 0o600))
	if difference, err := saved.Compare(dir); difference != "" || err != nil {
		t.Errorf("got %q and %v", difference, err)
	}
}
