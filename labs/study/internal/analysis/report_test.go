package analysis

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"saucerhunt/internal/testkit"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/results/report"
	"saucerhunt/results/webpage"
)

func shown(t *testing.T, a Analysis) (markdown, page string) {
	var text bytes.Buffer
	dir := t.TempDir()
	testkit.Succeed(a.Report().Write(&text, report.Markdown))
	testkit.Succeed(a.Report().Save(dir, ""))
	return text.String(), string(testkit.Must(os.ReadFile(filepath.Join(dir, webpage.ReportName))))
}

func TestTheConclusion(t *testing.T) {
	under := func(level string, points, rating float64) effect {
		return func(c design.Condition) (_, _ float64) {
			if c.Role == design.Varied && (level == "" || c.Levels[0] == level) {
				return points, rating
			}
			return 0, 0
		}
	}
	for _, c := range []struct {
		preset  string
		people  int
		planted effect
		want    string
	}{
		{"queue-study", 0, none, `^No trial counts yet`},
		{"queue-study", 1, none, `^Among 1 participant, there is too little data for any test`},
		{"queue-study", 30, none, `no clear difference between the conditions was found, after Holm's correction for all 6 tests\. That does not show`},
		{"queue-study", 30, under("priority", -300, 0), `^Among 30 participants, the score was [23]\d\d\.\d ± \S+ points lower under “priority” than under “fifo”, a clear difference after Holm's`},
		{"queue-study", 30, under("priority", 0, 2), `the rating of quality was higher under “priority” than under “fifo”.* also found in the rating of enjoyment, but in no other`},
		{"range-study", 30, under("timewarp", 500, 0), `the score differed clearly in 6 of 21 comparisons, .* higher under “timewarp, (\d+) ms” than under “none, \d+ ms”`},
		{"range-study", 30, under("", 500, 0), `in 9 of 21 comparisons, .* than under the control \(which always came first\)`},
	} {
		if got := Of(invent(planOf(t, c.preset), c.people, 1, c.planted), false).Conclusion; !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("got %q, want %s", got, c.want)
		}
	}
}

func TestTheReportOpensWithItsConclusionAndHasEveryComment(t *testing.T) {
	data := invent(planOf(t, "queue-study"), 2, 1, none)
	data.Simulated = true
	data.Records[0].Answers[0].Text = "Faults:\n- slow\n  - very"
	data.Records[1].Answers[0].Text, data.Records[1].Step = "It froze, so I left.", 3
	markdown, page := shown(t, Of(data, false))
	_, firstParagraph, _ := strings.Cut(page, "<p>")
	const opening = "In this dry run, with 1 model player and no people"
	if !strings.HasPrefix(markdown, opening) || !strings.HasPrefix(firstParagraph, opening) || !strings.Contains(markdown, "wrote 2 comments") {
		t.Errorf("got %s", markdown)
	}
	for _, want := range []string{"Faults:\n- slow\n  - very", "It froze, so I left.", "2 (no trial counts)"} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestConditionsThatDifferOnlyInTheMiddleAreToldApart(t *testing.T) {
	const start, end = "a long name for the first factor", "a long name for the last factor"
	plan := planOf(t, "queue-study")
	for _, c := range plan.With(design.Varied) {
		plan.Conditions[c].Name = start + ", " + plan.Conditions[c].Name + ", " + end
	}
	if markdown, page := shown(t, Of(invent(plan, 3, 1, none), false)); strings.Contains(markdown+page, "…") || !strings.Contains(markdown, start+", fifo, "+end) {
		t.Errorf("a name is cut in the page, or in %s", markdown)
	}
}
