package report

import (
	"fmt"
	"math"
	"slices"

	"saucerhunt/results"
	"saucerhunt/results/present"
)

func isSignificant(gain results.Gain) bool { return gain.P.Significant() }

// fallsShort reports whether the policy, and nothing else, makes the score clearly lower than the baseline's.
func fallsShort(d results.Difference) bool {
	return isSignificant(d.Gain) && d.Points.Mean < 0 && !d.OtherPlayer
}

// conclusion says which policy is better, and why if that is the baseline, or why the games cannot tell.
func conclusion(d results.Difference, baseline, rival results.Run) string {
	switch {
	case fallsShort(d):
		return winnerSentence(d, "policy") + " " + shortfall(baseline, rival)
	case isSignificant(d.Gain):
		return winnerSentence(d, termsOf(baseline).one)
	}
	const tooFew = "%s: their scores differed in only %s, too few for a test."
	cannotTell := fmt.Sprintf("These games cannot tell %s and %s apart", d.Baseline, d.Rival())
	switch {
	case d.OtherPlayer && d.GamesDiffering == 0 && baseline.Games > 1:
		return cannotTell + ": they scored the same in every game."
	case d.OtherPlayer && d.P.Defined():
	case d.OtherPlayer:
		return fmt.Sprintf(tooFew, cannotTell, present.Counted(d.GamesDiffering, "game"))
	case max(baseline.Uplink.MaxDepth, rival.Uplink.MaxDepth) < 2:
		return cannotTell + ", because the queue never held two commands."
	case baseline.Uplink.ContendedShare == 0 && rival.Uplink.ContendedShare == 0:
		return cannotTell + ", because no command was sent while another waited."
	case baseline.Points.Mean == 0 && rival.Points.Mean == 0:
		return cannotTell + ", because neither scored a point."
	case d.GamesDiffering == 0 && (slopesAreEqual(baseline) || slopesAreEqual(rival)):
		return cannotTell + ", because noise could explain any difference between the lines, and equal slopes keep their order of arrival."
	case baseline.Games == 1:
		return cannotTell + ", because one game is too few for a test."
	case d.GamesDiffering == 0:
		return cannotTell + ": they scored the same in every game."
	case !d.P.Defined():
		return fmt.Sprintf(tooFew, cannotTell, present.Counted(d.GamesDiffering, "game"))
	}
	return fmt.Sprintf("%s: the difference is %s a game (p = %s).", cannotTell, present.WithInterval(d.Points, " points"), present.PValue(d.P))
}

func slopesAreEqual(run results.Run) bool {
	return run.Lines != nil && !slices.ContainsFunc(run.Lines, func(l results.Line) bool { return l.Place != 1 })
}

func winnerSentence(d results.Difference, noun string) string {
	if d.Points.Mean > 0 {
		return fmt.Sprintf("The better %s is %s: it scores %s more than %s.", noun, d.Rival(), sizeOf(d.Gain), d.Baseline)
	}
	return fmt.Sprintf("The better %s is %s: %s scores %s less.", noun, d.Baseline, d.Rival(), sizeOf(d.Gain))
}

// sizeOf describes a gain's size, without its sign.
func sizeOf(d results.Gain) string {
	size := func(e results.Estimate) results.Estimate {
		return results.Estimate{Mean: results.Number(math.Abs(float64(e.Mean))), CI95: e.CI95}
	}
	amount := present.WithInterval(size(d.Points), " points a game")
	if d.Percent.Mean.Defined() {
		amount += " (" + present.WithInterval(size(d.Percent), "%") + ")"
	}
	return amount
}

// cause says where a clear difference comes from, and is "" if there is none.
//
// With no gap nothing waits, so what remains of a gain can only be the order in
// which bullets explode. With saucers that survive, that order is worth
// nothing, so what remains can only be delay.
func cause(d results.Difference, setting results.Setting) string {
	if !isSignificant(d.Gain) || d.OtherPlayer {
		return ""
	}
	gain := "gain"
	if d.Points.Mean < 0 {
		gain = "difference"
	}
	// shareLeft is how much of the gain a variant keeps, and the most that its interval allows.
	shareLeft := func(variant results.Gain) (share, atMost results.Number) {
		share = variant.Points.Mean / d.Points.Mean
		return share, share + variant.Points.CI95/results.Number(math.Abs(float64(d.Points.Mean)))
	}
	keptWithNoGap, atMostWithNoGap := shareLeft(d.NoGap)
	keptBySurvivors, _ := shareLeft(d.SaucersSurvive)
	if d.NoGap.GamesDiffering < results.FewestEvents && d.GamesDiffering >= results.FewestEvents {
		atMostWithNoGap = rareShareAtMost(keptWithNoGap, d.NoGap.GamesDiffering, d.GamesDiffering)
	}
	const most, notable, negligible = 0.5, 0.1, 0.01
	sharedPackets := d.Baseline == batchPolicy || d.Policy == batchPolicy || setting.CommandsPerPacket > 1 || setting.Repeats > 0
	unevenFates := setting.JitterMS > 0 || setting.Loss > 0 || setting.BurstLoss > 0

	switch {
	case setting.Streaks:
		return fmt.Sprintf("Streaks make the order of hits matter even when saucers survive, so these games cannot say how much of the %s is delay. "+
			"Set arcade.max_multiplier to 1 to find out.", gain)
	case sharedPackets && unevenFates && isSignificant(d.NoGap):
		return fmt.Sprintf("Commands in one packet share one fate on this link, which changes the score even with no gap (by %s). "+
			"So these games cannot say how much of the %s is delay.", present.WithInterval(d.NoGap.Points, " points"), gain)
	case d.Neither != nil && isSignificant(*d.Neither):
		return fmt.Sprintf("Even with no gap and saucers that survive hits, there is a difference of %s: that comes from what is dropped. "+
			"So these games cannot say how much of the %s is delay.", present.WithInterval(d.Neither.Points, " points"), gain)
	case !setting.DiesOnHit && isSignificant(d.NoGap):
		return fmt.Sprintf("No bullet can take another's kill, but a difference of %s outlives the gap: that comes from what is dropped or lost.",
			present.WithInterval(d.NoGap.Points, " points"))
	case !setting.DiesOnHit:
		return fmt.Sprintf("The %s is all delay: it vanishes with the gap, and no bullet can take another's kill.", gain)
	case setting.GapMS == 0 && !setting.Limited:
		return fmt.Sprintf("There is no gap, so the %s comes from which bullet takes the kill and not from the link.", gain)
	case isSignificant(d.NoGap) && keptWithNoGap >= notable && isSignificant(d.SaucersSurvive) && keptBySurvivors >= notable:
		return fmt.Sprintf("Two causes act here. The %[1]s that outlives the gap (%[2]s) comes from which bullet takes the kill and not from the link. "+
			"The %[1]s with saucers that survive hits (%[3]s) is all delay.",
			gain, present.WithInterval(d.NoGap.Points, " points"), present.WithInterval(d.SaucersSurvive.Points, " points"))
	case isSignificant(d.NoGap) && keptWithNoGap >= most:
		return fmt.Sprintf("The %s outlives the gap, so it comes from which bullet takes the kill and not from the link.", gain)
	case isSignificant(d.NoGap) && keptWithNoGap > negligible:
		return fmt.Sprintf("Part of the %s (%s) outlives the gap: that part comes from which bullet takes the kill and not from the link.",
			gain, present.PercentOf(keptWithNoGap))
	case !atMostWithNoGap.Defined() || atMostWithNoGap >= most:
		return fmt.Sprintf("These games are too few to say where the %s comes from.", gain)
	case isSignificant(d.SaucersSurvive) && keptBySurvivors >= most:
		return fmt.Sprintf("The %s needs the gap and remains when saucers survive hits, so it comes from delay on the link.", gain)
	}
	return fmt.Sprintf("The %s needs the gap, but these games do not show that delay alone explains it: "+
		"the wait in the queue may be deciding which bullet takes the kill.", gain)
}

// rareShareAtMost bounds the share of a gain that a variant keeps, when too few of its games differ for an interval.
// As many might differ as the top of Poisson's 95% interval, each by as much as those did, or as the gain's own do.
func rareShareAtMost(share results.Number, differing, gainDiffering int64) results.Number {
	each := 1 / float64(gainDiffering)
	if differing > 0 {
		each = max(each, math.Abs(float64(share))/float64(differing))
	}
	root := math.Sqrt(float64(differing+1)) + 0.98 // this gives that top to within 7%
	return results.Number(root * root * each)
}
