package trace

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// fewestSure is how many numbers must rise before chance is no explanation.
const fewestSure = 20

// readMahimahi reads a list of whole milliseconds that never falls.
func (r *reader) readMahimahi(text string) error {
	var times []time.Duration
	var number, rises, falls, firstFall int
	var last time.Duration
	declared := false
	for line := range strings.Lines(text) {
		number++
		line = trim(line)
		if line == "" || line[0] == '#' {
			declared = declared || strings.EqualFold(strings.TrimLeft(line, "# "), "mahimahi")
			continue
		}
		if !isWhole(line) {
			return errOtherForm
		}
		ms, err := strconv.ParseInt(line, 10, 64)
		if err != nil || ms > longestSpan.Milliseconds() {
			return fmt.Errorf("line %d: the time is beyond the limit of 30 days; a Mahimahi trace counts milliseconds from its start", number)
		}
		if len(times) == mostSamples {
			return errTooMany
		}
		at := time.Duration(ms) * time.Millisecond
		if at < last {
			falls++
			if falls == 1 {
				firstFall = number
			}
		} else if at > last && len(times) > 0 {
			rises++
		}
		times, last = append(times, at), at
	}
	long := rises >= fewestSure && last >= time.Second
	asRoundTrips := fmt.Sprintf("if they are round trips, give their unit with %sunit", r.Prefix)
	switch {
	case len(times) == 0, !declared && (falls*fewestSure > rises || r.Unit != "" && (!long || falls > 0)):
		return errOtherForm
	case falls > 0:
		return fmt.Errorf("line %d: the times of a Mahimahi trace must not fall; %s", firstFall, asRoundTrips)
	case last == 0:
		return fmt.Errorf("has only zeros, which make a Mahimahi trace of no length; %s", asRoundTrips)
	case declared, long:
	case !startsFromZero(times):
		return fmt.Errorf("has whole numbers that never fall, which may be round trips or a Mahimahi trace; %s, and otherwise put the line \"# mahimahi\" above them", asRoundTrips)
	case rises < fewestSure:
		r.notef("The numbers are whole and never fall, so they are read as a Mahimahi trace; %s.", asRoundTrips)
	}
	*r.trace = Trace{Kind: Mahimahi, Opportunities: times, Notes: r.trace.Notes}
	return r.refuseUnless("a Mahimahi trace")
}

// startsFromZero reports whether times begin with the clock, as round trips
// do not: either at once, or evenly spaced, as on a link of constant rate.
func startsFromZero(times []time.Duration) bool {
	const atOnce = 2 * time.Millisecond
	spacing := float64(times[len(times)-1]) / float64(len(times))
	for i, at := range times {
		if (at - time.Duration(float64(i+1)*spacing)).Abs() > time.Millisecond {
			return times[0] <= atOnce
		}
	}
	return true
}
