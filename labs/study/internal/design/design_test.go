package design

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saucerhunt/game"
	"saucerhunt/results"
)

const opening = "[study]\nconsent = 'I agree.'\n"

// loadFiles loads the first of some files, given as names and texts.
func loadFiles(t *testing.T, overrides []string, files ...string) (Design, error) {
	dir := t.TempDir()
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load(t.Context(), filepath.Join(dir, files[0]), overrides)
}

func load(t *testing.T, text string, overrides ...string) Design {
	t.Helper()
	d, err := loadFiles(t, overrides, "d.toml", opening+text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func names(d Design) string {
	var all []string
	for _, c := range d.Conditions {
		all = append(all, c.Name)
	}
	return strings.Join(all, "|")
}

func TestThePresets(t *testing.T) {
	d, err := Load(t.Context(), "range-study", nil)
	if err != nil || d.Trials() != 10 || len(d.Asked(AtStart)) != 4 || len(d.Asked(AfterTrial)) != 2 || d.Rows() != 18 {
		t.Fatalf("got %+v and %v", d.Plan, err)
	}
	if last := d.Games[9]; d.Games[0].Latency() != 0 || last.Netplay.Compensation != game.TimeWarp || last.Latency().Milliseconds() != 600 || last.Netplay.Overlay || last.Netplay.PlayersChoose {
		t.Errorf("the last condition is %+v", last)
	}
	d, err = Load(t.Context(), "Queue-Study", nil)
	if err != nil || names(d) != "practice|fifo|priority" || d.Games[2].Network.Policy != game.Priority {
		t.Fatalf("got %+v and %v", d.Plan, err)
	}
	if first, second := d.Sequence(0, 0), d.Sequence(1, 0); !slices.Equal(first, []int{0, 1, 2, 2, 1}) || !slices.Equal(second, []int{0, 2, 1, 1, 2}) {
		t.Errorf("its orders are %v and %v", first, second)
	}
}

func TestConditions(t *testing.T) {
	for want, text := range map[string]string{
		"target_px 20, 100 ms|target_px 20, 150 ms|target_px 40, 100 ms|target_px 40, 150 ms": "[vary]\nrange.target_px = [20, 40]\n'Network.latency_ms' = '100:150:50'",
		"practice|control|jitter 5 ms": "[practice]\n[control]\n[vary.network]\njitter_ms = 5",
		"steady, none|shaky, none":     "[vary]\nnetplay.compensation = 'none'\n[[condition]]\nname = 'steady'\n[[condition]]\nname = 'shaky'\nset.network.jitter_ms = 50",
	} {
		if got := names(load(t, text)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	d := load(t, "[vary]\nrange.target_px = [20, 40]\nnetwork.latency_ms = [1, 2]\n[control]\ngame.duration_s = 9", "range.target_px=30", "game.duration_s=3", "study.repeats=2")
	if names(d) != "control|1 ms|2 ms" || d.Trials() != 5 || d.Conditions[0].LengthMS != 3000 || d.Games[2].Range.Config.Range.TargetPX != 30 {
		t.Errorf("with overrides, got %+v", d.Plan)
	}
}

func TestFilesAreBesideTheDesignAndKnownByTheirContents(t *testing.T) {
	with := func(trace string) Design {
		d, err := loadFiles(t, nil, "d.toml", opening+"config = 'game.toml'\n[vary]\nnetwork.trace = ['a.txt']",
			"game.toml", "[range]\n[sweep]\n'range.target_px' = [1, 2]", "a.txt", trace)
		if err != nil {
			t.Fatal(err)
		}
		return d
	}
	first := with("30\n20\n40\n")
	if names(first) != "a.txt" || first.Differences(with("30\n20\n40\n").Plan) != "" || first.Differences(with("30\n20\n41\n").Plan) == "" {
		t.Errorf("got %+v", first.Plan)
	}
}

func TestDifferences(t *testing.T) {
	const text = "[vary]\nnetwork.latency_ms = [100, 200]\n"
	d := load(t, text)
	for want, other := range map[string]Design{
		"":                                 load(t, "max_participants = 5 # a comment\n[set]\ngame.duration_s = 20.0\n"+text),
		"it adds game.duration_s=5":        load(t, text, "game.duration_s=5"),
		`it adds study.order="fixed"`:      load(t, text, "study.order=fixed"),
		"the same things in another order": load(t, "[vary]\nnetwork.latency_ms = [200, 100]"),
		"it has 300 ms [network.latency_ms=300] in place of 200 ms": load(t, "[vary]\nnetwork.latency_ms = [100, 300]"),
	} {
		if got := d.Differences(other.Plan); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDifferencesShowThePartThatDiffers(t *testing.T) {
	const text = "[vary]\nnetwork.latency_ms = [100, 200]\n"
	long := strings.Repeat("Wé record your clicks. ", 20)
	with := func(words string) Plan { return load(t, text, "study.consent="+long+words+" "+long).Plan }
	got := with("Ring 555.").Differences(with("Ring 556."))
	if !strings.Contains(got, "it has study.consent=…") || !strings.Contains(got, "Ring 556.") || !strings.Contains(got, "Ring 555.") || len(got) > 250 {
		t.Errorf("got %s", got)
	}
	condition := func(speed string) Plan {
		return load(t, "[[condition]]\nname = 'a'\n[[condition]]\nname = 'b'\nset.game.duration_s = 9\nset.range.width_px = 900\n"+
			"set.range.height_px = 900\nset.range.target_px = 90\nset.range.speed_px_per_s = "+speed).Plan
	}
	if got := condition("10").Differences(condition("20")); !strings.Contains(got, "px_per_s=10") || !strings.Contains(got, "px_per_s=20") {
		t.Errorf("got %s", got)
	}
}

func TestTheRangeStudyAsksNothingAfterItsControl(t *testing.T) {
	d, err := Load(t.Context(), "range-study", nil)
	if err != nil {
		t.Fatal(err)
	}
	steps := d.Steps(d.Sequence(0, 0))
	if len(steps) != 1+1+2*9 || d.Conditions[steps[1].Condition].Role != Control || !steps[2].Plays() || steps[3].Asks != AfterTrial {
		t.Errorf("got %v", steps)
	}
}

func TestBadDesigns(t *testing.T) {
	const vary, question = opening + "[vary]\nnetwork.latency_ms = [1, 2]\n", "[[question]]\nname = 'a'\nwhen = 'end'\ntext = 'Why?'\n"
	for text, want := range map[string]string{
		"":                          "study.consent: is missing",
		"[network]\nlatency_ms = 1": "looks like a game's config",
		opening:                     "has no conditions",
		opening + "order = 'latin'": "study.order: unknown order",
		opening + "config = 'nope'\n[vary]\na = 1":                      "nope: no such file; check the path, or use a preset",
		vary + "network.latency = 3":                                    "[vary] network.latency: unknown key; did you mean network.latency_ms?",
		vary + "NETWORK.latency_ms = 3":                                 "is given twice",
		vary + "range.target_px = []":                                   "[vary] range.target_px: has no values",
		vary + "range.target_px = '1:99:1'":                             "has 198 conditions and the limit is 50",
		vary + "range.target_px = [40, 700]":                            "condition 1 ms, target_px 700: range.target_px",
		vary + "[set]\ngame.duration_s = 0":                             "[set] game.duration_s: 0 is not allowed",
		vary + "[set]\nnetwork.link = 'dsl'":                            "[vary] network.latency_ms: does nothing",
		vary + "network.burst_ms = [50, 500]":                           "[vary] network.burst_ms: can have no effect; it needs network.burst_loss above 0",
		vary + "netplay.overlay = [true, false]":                        "[vary] netplay.overlay: is always false",
		vary + "[control]\nnetwork.latency_ms = 0\nnetwork.link = '4g'": "[control] network.latency_ms: does nothing",
		opening + "[set]\nnetwork.link = '4g'\n[[condition]]\nname = 'a'\nset.network.latency_ms = 3": "condition.a.set: network.latency_ms: does nothing",
		vary + "[control]\nnetwork.lag = 0":                            "[control] network.lag: unknown key",
		vary + "[[condition]]\nname = 'Control'":                       "that name is taken",
		vary + question:                                                "question.a: a scale needs words for its ends",
		vary + question + question:                                     `two questions are named "a"`,
		vary + question + "kind = 'essay'":                             "question.a.kind: unknown kind",
		vary + "[[question]]\nname = 'a'":                              "question.a.when: is missing",
		vary + "[[condition]]\nname = 'a'\nset.network.latency_ms = 3": "which [vary] varies",
	} {
		if _, err := loadFiles(t, nil, "d.toml", text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "d.toml: ") {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestTheLatinSquareIsBalanced(t *testing.T) {
	for n := 2; n <= 11; n++ {
		d := load(t, fmt.Sprintf("[vary]\nnetwork.latency_ms = '1:%d:1'", n))
		places, successions := map[[2]int]int{}, map[[2]int]int{}
		for row := range d.Rows() {
			sequence := d.Sequence(row, 0)
			for i, c := range sequence {
				if places[[2]int{i, c}]++; i > 0 {
					successions[[2]int{sequence[i-1], c}]++
				}
			}
		}
		for _, counts := range []map[[2]int]int{places, successions} {
			for key, count := range counts {
				if count != d.Rows()/n {
					t.Errorf("of %d conditions, %v comes %d times in %d rows", n, key, count, d.Rows())
				}
			}
		}
	}
}

func TestOtherOrdersKeepTheControlFirst(t *testing.T) {
	const text = "[control]\n[vary]\nnetwork.latency_ms = '1:3:1'"
	shuffled, seen := load(t, text, "study.order=shuffled"), map[string]bool{}
	for seed := range uint64(100) {
		sequence := shuffled.Sequence(0, seed)
		if seen[fmt.Sprint(sequence)] = true; sequence[0] != 0 || !slices.Equal(slices.Sorted(slices.Values(sequence)), []int{0, 1, 2, 3}) {
			t.Fatalf("got %v", sequence)
		}
	}
	if fixed := load(t, text, "study.order=fixed").Sequence(0, 9); len(seen) != 6 || !slices.Equal(fixed, []int{0, 1, 2, 3}) {
		t.Errorf("got %v, and %v", seen, fixed)
	}
}

func TestMisses(t *testing.T) {
	d, unknown := load(t, "[control]\nnetwork.latency_ms = 0\n[vary]\nnetwork.jitter_ms = [0, 30]"), results.Undefined()
	for _, c := range []struct {
		condition int
		Measured
		want string
	}{
		{0, Measured{100, 100, 60, 20}, ""},
		{0, Measured{101, 101, 60, 20}, "latency off target"},
		{1, Measured{225, 225, 30, 1000}, ""},
		{1, Measured{226, 50, 60, 20}, "latency off target"},
		{1, Measured{170, 50, 60, 20}, "latency off target"},
		{2, Measured{250, 50, 60, 20}, ""},
		{2, Measured{250, 250, 60, 20}, "latency off target"},
		{1, Measured{200, 50, 29.9, 50}, "frame rate too low"},
		{1, Measured{200, 50, 55, 1001}, "frame rate too low"},
		{1, Measured{200, 50, unknown, unknown}, "frame rate unknown"},
	} {
		if got, _ := d.Judge(c.condition, c.Measured); got.Reason != c.want {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}

func TestConditionsThatPlayAlikeGetAWarning(t *testing.T) {
	for text, want := range map[string]int{
		"[vary]\nplayer.reaction_ms = [200, 400]":              1,
		"[control]\n[vary]\nnetwork.latency_ms = [100, 200]":   1,
		"[practice]\n[vary]\nnetwork.latency_ms = [100, 200]":  0,
		"[[condition]]\nname = 'a'\n[[condition]]\nname = 'b'": 1,
	} {
		if got := load(t, text).Warnings(); len(got) != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestATraceOfSendOpportunitiesSetsNoLatency(t *testing.T) {
	const design = opening + "[set]\nnetwork.trace = 'link.up'\n[vary]\nnetwork.latency_ms = [0, 200]"
	d, err := loadFiles(t, nil, "d.toml", design, "link.up", "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n")
	if err != nil || !d.Games[0].Network.Limited() {
		t.Fatalf("the trace does not limit the link: %v", err)
	}
	if miss, missed := d.Judge(0, Measured{60, 60, 60, 20}); missed {
		t.Errorf("a path of 60 ms with none added gives %+v", miss)
	}
	if _, missed := d.Judge(1, Measured{300, 60, 60, 20}); !missed {
		t.Error("a round trip of 300 ms passes for 200")
	}
}

func TestACopyOfAPresetStillHasItsConsent(t *testing.T) {
	for _, name := range Presets() {
		text, _, _ := Read(name)
		if d, err := loadFiles(t, nil, "mine.toml", text); err != nil || !IsPresetConsent(d.Study.Consent) {
			t.Errorf("a copy of %s does not: %v", name, err)
		}
	}
	if IsPresetConsent("I agree.") {
		t.Error("any text does")
	}
}
