package sweeps

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/testkit"
	"saucerhunt/results/report"
	"saucerhunt/results/vary"
	"saucerhunt/uplink/link"
)

// testdata/v1 holds two shards as format 1 saved them. Every later version must read them.
func TestFormat1StillMergesAndIsLabelledWithItsRules(t *testing.T) {
	merged, err := Merge([]string{"testdata/v1/part-2", "testdata/v1/part-1"}, "later", huntGame().Parse)
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := New(merged.Experiment, Whole(), "later", huntGame().Parse)
	if err != nil {
		t.Fatal(err)
	}
	if err := fresh.Play(t.Context(), 1, nil, nil); err != nil {
		t.Fatal(err)
	}
	got, want := merged.sweep.(huntSweep).Result(1), fresh.sweep.(huntSweep).Result(1)
	for _, i := range []int{0, 2} { // the games under FIFO, whose rules have not changed
		if a, b := got.Conditions[i], want.Conditions[i]; fmt.Sprint(a.Points, a.Weapons, *a.Gain) != fmt.Sprint(b.Points, b.Weapons, *b.Gain) {
			t.Errorf("condition %d is %+v, want %+v", i, a, b)
		}
	}
	if got.Games != 40 || len(got.Conditions) != 4 || len(merged.Warnings) != 1 || !strings.Contains(merged.Warnings[0], "under revision 1 of the rules") {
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
	if _, err := Merge([]string{dir, "testdata/v1/part-2"}, "", huntGame().Parse); err == nil || !strings.Contains(err.Error(), "checksum") {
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

func jobOf(variations ...string) *Job {
	grid := testkit.Must(configs.LoadGrid(hunt.DefaultConfig(), "paper", nil, variations))
	return testkit.Must(New(Experiment{huntGame().Grid(grid), 5, 1}, Whole(), "", huntGame().Parse))
}

func keepIn(job *Job, dir string) error {
	folder := testkit.Must(outdir.Lock(dir))
	defer folder.Unlock()
	if err := job.KeepIn(folder); err != nil {
		return err
	}
	return job.SaveSums()
}

func TestTheLargestSumsAreWithinTheLimit(t *testing.T) {
	const mostRows, mostFlows, mostDigits = 100_000, 16, 39
	grid := testkit.Must(configs.LoadGrid(hunt.DefaultConfig(), "paper", nil, []string{"network.policy=fifo,strict"}))
	grid.Base.Weapons = grid.Base.Weapons[:1] // which allows the most conditions
	for i := range mostFlows {
		grid.Base.Flows = append(grid.Base.Flows, link.FlowConfig{Name: fmt.Sprint("flow", i), IntervalMS: 1000, Impact: 1, WorthlessAfterMS: 400})
	}
	job := testkit.Must(New(Experiment{huntGame().Grid(grid), 20, 1}, Whole(), "", huntGame().Parse))
	testkit.Succeed(job.Play(t.Context(), 1, nil, nil))
	widest := regexp.MustCompile(`\d+`).ReplaceAll(testkit.Must(job.sweep.Sums()), []byte(strings.Repeat("9", mostDigits)))
	if size := len(widest) / 2 * mostRows; size > sizeLimit {
		t.Errorf("the sums can take %d bytes, and the limit is %d", size, sizeLimit)
	}
}

func TestAFolderWithNoGamesTakesAnyRules(t *testing.T) {
	dir := t.TempDir()
	earlier := jobOf("network.policy=fifo,priority")
	earlier.revision = game.FirstRevision
	testkit.Succeed(keepIn(earlier, dir))
	testkit.Succeed(keepIn(jobOf("network.policy=fifo,priority"), dir))
	if got := testkit.Must(readSumsFile(dir)).Revision; got == game.FirstRevision {
		t.Errorf("the folder still has revision %d", got)
	}
}

func TestAnUnfinishedSweepKeepsOffTheUsersFiles(t *testing.T) {
	dir := t.TempDir()
	testkit.Succeed(keepIn(jobOf("network.gap_ms=0,99"), dir))
	testkit.Succeed(os.WriteFile(filepath.Join(dir, "result.csv"), []byte("mine"), 0o600))
	if err := keepIn(jobOf("network.gap_ms=0,99"), dir); err == nil || !strings.Contains(err.Error(), "its result.csv is not from") {
		t.Errorf("got %v, want result.csv named", err)
	}
}

func huntGame() Game[hunt.Config] {
	return Game[hunt.Config]{
		Defaults: hunt.DefaultConfig(),
		Revision: func(c hunt.Config) game.Revision { return game.RevisionOf(c.Network) },
		NewSweep: func(axes vary.Axes, conditions []hunt.Config) (Sweep, error) {
			sweep, err := headless.NewSweep(axes, conditions)
			return huntSweep{sweep}, err
		},
	}
}

type huntSweep struct{ *headless.Sweep }

func (s huntSweep) Report(l Label) report.Report {
	result := s.Result(l.Seed)
	result.Warnings = l.Warnings
	return report.OfSweep(result)
}
