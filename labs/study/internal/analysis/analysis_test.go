package analysis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"saucerhunt/internal/lists"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results"
	"saucerhunt/results/webpage"
)

func planOf(t *testing.T, source string, overrides ...string) design.Plan {
	d, err := design.Load(t.Context(), source, overrides)
	if err != nil {
		t.Fatal(err)
	}
	return d.Plan
}

// An effect is what a condition adds to the score and to each rating.
type effect func(design.Condition) (points, rating float64)

func none(design.Condition) (_, _ float64) { return 0, 0 }

// invent gives people who differ widely in skill and mood.
func invent(plan design.Plan, people int, seed uint64, planted effect) store.Data {
	random, data := rand.New(rand.NewPCG(seed, 0)), store.Data{Plan: plan}
	for i := range people {
		steps := plan.Steps(plan.Sequence(i%plan.Rows(), 0))
		record := store.Record{Participant: store.Participant{Number: i + 1, Row: i % plan.Rows(), Steps: steps, Step: len(steps)}}
		skill, mood := 1000+200*random.NormFloat64(), 3.3+0.5*random.NormFloat64()
		for _, step := range steps {
			points, rating := planted(plan.Conditions[step.Condition])
			if latency := results.Number(plan.Conditions[step.Condition].LatencyMS); step.Plays() {
				hits := 12 + random.IntN(9)
				record.Attempts = append(record.Attempts, store.Attempt{
					Step: step, Number: 1, Ending: "finished", Played: true, Points: skill + points + 100*random.NormFloat64(),
					Hits: hits, Shots: hits + random.IntN(10), Measured: design.Measured{RoundTripMS: latency, FPS: 60},
				})
			}
			for _, q := range plan.Asked(step.Asks) {
				answer := store.Answer{Question: q.Name, Rating: int(min(max(math.Round(mood+rating+0.7*random.NormFloat64()), 1), 5))}
				record.Answers = append(record.Answers, store.StepAnswer{Step: step, Answer: answer})
			}
		}
		data.Records = append(data.Records, record)
	}
	return data
}

func find(a Analysis, measure, condition, baseline string) pairedTest {
	return a.Tests[slices.IndexFunc(a.Tests, func(t pairedTest) bool {
		return t.Measure == measure && t.Condition == condition && t.Baseline == baseline
	})]
}

func TestItRecoversAPlantedEffect(t *testing.T) {
	const seeds = 200
	plan, found, rated, covered := planOf(t, "range-study"), 0, 0, 0
	for seed := range uint64(seeds) {
		a := Of(invent(plan, 36, seed, func(c design.Condition) (_, _ float64) {
			if c.Levels[0] == "timewarp" {
				return 150, 1.2
			}
			return 0, 0
		}), false)
		points, quality := find(a, "points", "timewarp, 400 ms", "none, 400 ms"), find(a, "rating.quality", "timewarp, 400 ms", "none, 400 ms")
		count := func(counter *int, holds bool) { *counter += map[bool]int{true: 1}[holds] }
		count(&found, points.Significant() && points.Effect > 0)
		count(&rated, quality.Significant() && quality.Effect > 0)
		count(&covered, math.Abs(float64(points.Difference.Mean-150)) <= float64(points.Difference.CI95))
	}
	t.Logf("of %d seeds, it was found in the score in %d and in the rating in %d, and its interval held it in %d", seeds, found, rated, covered)
	if found < 0.9*seeds || rated < 0.9*seeds || covered < 0.9*seeds || covered == seeds {
		t.Fail()
	}
}

// A seed counts if any of its tests, of any measure, is significant. At a true 5%, 1,000 seeds pass 67 less than 1% of the time.
func TestItSeldomFindsAnEffectWhereThereIsNone(t *testing.T) {
	for _, preset := range design.Presets() {
		plan, alarms, uncorrected := planOf(t, preset), 0, 0
		for seed := range uint64(1000) {
			tests := Of(invent(plan, 18, seed, none), false).Tests
			if slices.ContainsFunc(tests, pairedTest.Significant) {
				alarms++
			}
			if slices.ContainsFunc(tests, func(t pairedTest) bool { return t.P < results.Alpha }) {
				uncorrected++
			}
		}
		t.Logf("%s: an effect in %d of 1,000 seeds, and in %d with no correction", preset, alarms, uncorrected)
		if alarms > 67 || alarms == 0 || uncorrected < 150 {
			t.Fail()
		}
	}
}

func TestPairsAndFamilies(t *testing.T) {
	testsOf := func(overrides ...string) []pairedTest {
		return Of(invent(planOf(t, "range-study", overrides...), 18, 1, none), false).Tests
	}
	least := func(tests []pairedTest) pairedTest {
		return slices.MinFunc(tests, func(a, b pairedTest) int { return int(math.Copysign(1, float64(a.P-b.P))) })
	}
	// The control has no ratings.
	family := func(t pairedTest) results.Number {
		return map[testMethod]results.Number{methodPairedT: 21, methodSignedRank: 12}[t.Method]
	}
	whole, each := testsOf(), testsOf("analysis.family=measure")
	if all := testsOf("analysis.pairs=all"); len(whole) != 4*21+2*12 || len(all) != 4*45+2*36 {
		t.Errorf("there are %d tests, and %d of all pairs", len(whole), len(all))
	}
	if a, b := least(whole), least(each); a.PHolm != min(1, 108*a.P) || b.PHolm != min(1, family(b)*b.P) || b.PHolm == 1 {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func ladderPlan(t *testing.T, latencies, control string) design.Plan {
	text, _, _ := design.Read("range-study")
	text = strings.NewReplacer("[200, 400, 600]", latencies, `"none", "prediction", `, "", "[control]\n", "[control]\n"+control,
		"skip_control_questions = true", "").Replace(text)
	return planIn(t, text)
}

func planIn(t *testing.T, text string) design.Plan {
	path := filepath.Join(t.TempDir(), "ladder.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return planOf(t, path)
}

func TestWhereRatingsAndPerformanceFirstFall(t *testing.T) {
	fallingAt := func(points, rating float64) effect {
		return func(c design.Condition) (_, _ float64) {
			return map[bool]float64{true: -200}[c.LatencyMS >= points], map[bool]float64{true: -1.3}[c.LatencyMS >= rating]
		}
	}
	plan := ladderPlan(t, "[400, 100, 300, 200]", "")
	for want, planted := range map[string]effect{
		"first falls at 100 ms, before the score at 300 ms. At halfway down it leads the score by .* so it falls sooner": fallingAt(300, 100),
		"first falls at 400 ms, after the score at 200 ms. .* so it falls later":                                         fallingAt(200, 400),
		"first falls at 200 ms, as the score does.":                                                                      fallingAt(200, 200),
		"shows no fall, while the score first falls at 200 ms.":                                                          fallingAt(200, 999),
	} {
		if got, _ := Of(invent(plan, 60, 1, planted), false).onsetVerdicts().Markdown(); !regexp.MustCompile("enjoyment " + want).MatchString(got) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if onset := Of(invent(plan, 60, 1, fallingAt(300, 100)), false).Onsets[score]; math.Abs(float64(onset.HalfwayMS-250)) > 15 {
		t.Errorf("got %+v", onset)
	}
	for _, short := range []design.Plan{ladderPlan(t, "[100, 200, 300]", ""), ladderPlan(t, "[100, 200, 300, 400]", "range.target_px = 80\n")} {
		if onsets := Of(invent(short, 10, 1, none), false).Onsets; len(onsets) > 0 {
			t.Errorf("four latencies give %v", onsets)
		}
	}
}

func TestNamedConditionsCanMakeALadder(t *testing.T) {
	text := "[study]\nconsent = 'Yes.'\n"
	for i := range 5 {
		text += fmt.Sprintf("[[condition]]\nname = 'c%d'\nset.network.latency_ms = %d\n", i, 400-100*i)
	}
	if ladders := latencySeriesOf(planIn(t, text)); len(ladders) != 1 || !slices.Equal(ladders[0].conditions, []int{4, 3, 2, 1, 0}) {
		t.Errorf("got %v", ladders)
	}
}

func TestWhatIsLeftOutAndWhy(t *testing.T) {
	data := invent(planOf(t, "queue-study"), 4, 1, none)
	first := &data.Records[0]
	broken := first.Attempts[1]
	broken.Ending, broken.Points, first.Attempts[1].Number = "the client vanished", 1e9, 2
	first.Attempts = append(first.Attempts, broken)
	data.Records[1].Attempts[1].RoundTripMS, data.Records[1].Attempts[2].FPS = 300, 12
	data.Records[2].Step, data.Records[2].Attempts = 3, data.Records[2].Attempts[:2]

	a := Of(data, false)
	var reasons []string
	for _, out := range a.LeftOut {
		reasons = append(reasons, out.Reason)
	}
	if want := []string{"broken attempt", "latency off target", "frame rate too low", "participant has not finished"}; !slices.Equal(reasons, want) || a.Trials != 10 || a.Participants.Analysed != 3 {
		t.Errorf("got %q, and %d trials", reasons, a.Trials)
	}
	var want float64
	for _, r := range []store.Record{data.Records[0], data.Records[1], data.Records[3]} {
		fifo := lists.Where(r.Attempts, func(a store.Attempt) bool {
			return a.Condition == 1 && a.Finished() && a.FPS == 60 && a.RoundTripMS == 100
		})
		want += (fifo[0].Points + fifo[len(fifo)-1].Points) / 2 / 3
	}
	if got := a.Means[0]; got.N != 3 || math.Abs(float64(got.Mean)-want) > 1e-9 {
		t.Errorf("got %+v, want %v", got, want)
	}
	if all := Of(data, true); len(all.LeftOut) != 1 || all.Trials != 13 {
		t.Errorf("keeping all leaves out %v", all.LeftOut)
	}
}

func TestTheReportOfAnyAmountOfData(t *testing.T) {
	for _, plan := range []design.Plan{planOf(t, "queue-study"), ladderPlan(t, "[100, 200, 300, 400]", "")} {
		for people := range 3 {
			data, dir := invent(plan, people, 1, none), t.TempDir()
			for i := range data.Records {
				data.Records[i].Answers[0].Text = "<script>alert(1)</script>"
			}
			data.Simulated = true
			if err := Of(data, false).Report().Save(dir, ""); err != nil {
				t.Fatal(err)
			}
			page, _ := os.ReadFile(filepath.Join(dir, webpage.ReportName))
			if text := string(page); strings.Contains(text, "NaN") || strings.Contains(text, "<script") || people > 0 && !strings.Contains(text, "&lt;script&gt;") {
				t.Errorf("of %d people, it is %s", people, page)
			}
			// Only the table of the questions' wording holds no data.
			if tables, marked := strings.Count(string(page), "<table"), strings.Count(string(page), "(simulated)</th>"); marked != tables-1 {
				t.Errorf("%d of %d tables are marked", marked, tables)
			}
		}
	}
}
