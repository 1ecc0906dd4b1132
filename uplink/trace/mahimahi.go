package trace

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// fewestSure is how many numbers must rise before chance is no explanation.
const fewestSure = 20

// parseMahimahi reads a list of whole milliseconds that never falls.
func parseMahimahi(text string) (*Trace, error) {
	t := &Trace{Kind: Mahimahi}
	var number, rises, falls, firstFall int
	var last time.Duration
	for line := range strings.Lines(text) {
		number++
		if line = trim(line); line == "" || line[0] == '#' {
			continue
		}
		if !isWhole(line) {
			return nil, errOtherForm
		}
		ms, err := strconv.ParseInt(line, 10, 64)
		if err != nil || ms > longestSpan.Milliseconds() {
			return nil, fmt.Errorf("line %d: the time is beyond the limit of 30 days; a Mahimahi trace counts milliseconds from its start", number)
		}
		if len(t.Opportunities) == mostSamples {
			return nil, errTooMany
		}
		at := time.Duration(ms) * time.Millisecond
		if at < last {
			if falls++; falls == 1 {
				firstFall = number
			}
		} else if at > last && len(t.Opportunities) > 0 {
			rises++
		}
		t.Opportunities, last = append(t.Opportunities, at), at
	}
	const asRoundTrips = "if they are round trips, put a line that says rtt_ms above them"
	switch {
	case len(t.Opportunities) == 0, falls*fewestSure > rises:
		return nil, errOtherForm
	case falls > 0:
		return nil, fmt.Errorf("line %d: the times of a Mahimahi trace must not fall; %s", firstFall, asRoundTrips)
	case last == 0:
		return nil, errors.New("has only zeros, which make a Mahimahi trace of no length; " + asRoundTrips)
	case rises < fewestSure:
		t.notef("The numbers are whole and never fall, so they are read as a Mahimahi trace; %s.", asRoundTrips)
	}
	return t, nil
}
