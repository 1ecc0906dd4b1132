package reproduce

import (
	"fmt"
	"strings"

	"saucerhunt/game"
	"saucerhunt/internal/lists"
	"saucerhunt/results"
	"saucerhunt/results/present"
)

// A hypothesis is one of McNeil and Beyler's, in our words.
type hypothesis struct {
	Name  string `json:"name"`
	Says  string `json:"hypothesis"`
	Study string `json:"study"`
	Ours  string `json:"simulation"`
	judgement
}

const supported, untested = "supported", "not tested"

// clearlyAbove reports whether an estimate is the higher by more than both intervals.
func clearlyAbove(a, b results.Estimate) bool { return a.Mean-a.CI95 > b.Mean+b.CI95 }

func wholePoints(e results.Estimate) string { return present.Fixed(e.Mean, 0) }

func (s rangeStudy) hypotheses() []hypothesis {
	all := []hypothesis{s.helps(), s.fades(), s.asIfNone(), s.harderTargets(), s.jitter()}
	for i := range all {
		all[i].Name = fmt.Sprint("H", i+1)
		all[i].judgement = all[i].needing(s.at(usual(middleLatency), game.Prediction).Gain.Points.CI95)
	}
	return all
}

func (s rangeStudy) helps() hypothesis {
	var gains []results.Gain
	var ours []string
	for _, technique := range techniques() {
		these := lists.Each(studyLatencies(), func(latency float64) results.Gain { return *s.at(usual(latency), technique).Gain })
		percents := lists.Each(these, func(g results.Gain) results.Number { return g.Percent.Mean / 100 })
		gains = append(gains, these...)
		ours = append(ours, fmt.Sprintf("%s gains %s", technique, fromTo(percents, percent)))
	}
	better := countOf(gains, func(g results.Gain) bool { return isSignificant(g) && g.Points.Mean > 0 })
	return hypothesis{
		Says: "Compensation raises a player's performance", Study: supported, Ours: strings.Join(ours, "; "),
		judgement: generally(better.share(), "each technique scores more than none at each latency, with p under 0.05"),
	}
}

// fades tests both the score and the gain, since the study's hypothesis means the first and its conclusion the second.
func (s rangeStudy) fades() hypothesis {
	var ours []string
	scoresLess, gainsLess := true, true
	for _, technique := range techniques() {
		low, high := s.at(usual(200), technique), s.at(usual(600), technique)
		scoresLess = scoresLess && clearlyAbove(low.Points, high.Points)
		gainsLess = gainsLess && clearlyAbove(low.Gain.Points, high.Gain.Points)
		ours = append(ours, fmt.Sprintf("%s scores %s and %s, and gains %s and %s",
			technique, wholePoints(low.Points), wholePoints(high.Points), wholePoints(low.Gain.Points), wholePoints(high.Gain.Points)))
	}
	return hypothesis{
		Says: "It works less well at higher latency", Study: supported, Ours: "At 200 and 600 ms, " + strings.Join(ours, "; "),
		judgement: given("from 200 to 600 ms every technique's score falls, and so does its gain over none, each by more than both intervals", scoresLess, gainsLess),
	}
}

func (s rangeStudy) asIfNone() hypothesis {
	none, warped := s.at(usual(0), game.NoCompensation), s.at(usual(600), game.TimeWarp)
	accuracy, score := accuracyOver(warped.Accuracy, none.Accuracy), warped.Points.Over(none.Points)
	return hypothesis{
		Says: "Time warp plays as if there were no latency", Study: untested,
		Ours: fmt.Sprintf("At 600 ms it keeps %s of the accuracy and %s of the score: each verdict, and each new target, still takes a round trip",
			percent(accuracy), percent(score)),
		judgement: given("at 600 ms it keeps 90% of the accuracy with no latency, and 90% of the score", accuracy >= 0.9, score >= 0.9).needing(accuracy, score),
	}
}

func (s rangeStudy) harderTargets() hypothesis {
	hard := setting{latency: middleLatency, size: smallSize, speed: fastSpeed}
	var ours []string
	var larger []bool
	var percents []results.Number
	for _, technique := range techniques() {
		before, after := s.at(usual(middleLatency), technique).Gain.Percent, s.at(hard, technique).Gain.Percent
		larger = append(larger, clearlyAbove(after, before))
		percents = append(percents, before.Mean, after.Mean)
		ours = append(ours, fmt.Sprintf("%s gains %s and %s", technique, percentWithInterval(before), percentWithInterval(after)))
	}
	return hypothesis{
		Says: "It matters more for smaller or faster targets", Study: untested,
		Ours: "At 400 ms, with the usual target and with one of 30 pixels at 400 a second, " + strings.Join(ours, "; "),
		judgement: given("for each technique, the gain in percent is larger for the small, fast target than for the usual one, by more than both intervals",
			larger...).needing(percents...),
	}
}

func (s rangeStudy) jitter() hypothesis {
	uneven := usual(middleLatency)
	uneven.jitter = added
	var ours []string
	var worse count
	for _, compensation := range append([]game.Compensation{game.NoCompensation}, techniques()...) {
		base := s.at(usual(middleLatency), compensation)
		slower := s.at(usual(middleLatency+added), compensation)
		jittery := s.at(uneven, compensation)
		worse.of++
		if clearlyAbove(slower.Points, jittery.Points) {
			worse.yes++
		}
		ours = append(ours, fmt.Sprintf("%s scores %s, %s and %s", compensation, wholePoints(base.Points), wholePoints(slower.Points), wholePoints(jittery.Points)))
	}
	return hypothesis{
		Says: "Jitter does more harm than latency", Study: untested,
		Ours: "At 400 ms, with 100 ms more, and with 100 ms of jitter instead: " + strings.Join(ours, "; ") +
			". With no prediction the client draws each update as it comes, so jitter also makes the target's speed hard to judge",
		judgement: generally(worse.share(), "under none and each technique, the jitter scores less than the added latency, by more than both intervals"),
	}
}
