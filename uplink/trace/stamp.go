package trace

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	// Seconds, as ping -D and date +%s write them.
	secondsStamp = regexp.MustCompile(`^(?:\[ *(\d{1,10}(?:[.,]\d+)?)\]|(\d{10}(?:[.,]\d+)?)\b)[\s:|>,;-]*`)
	// A time of day after any date, and before any zone and year. It is no part of an IPv6 address.
	clockStamp = regexp.MustCompile(`^(?:[^=<]{0,48}?(?:[^\w:]|\dT|_))??(\d\d?):(\d\d):(\d\d(?:[.,]\d+)?)` +
		`(?: ?(?i:[ap]\.?m\.?))?(?:Z| ?[+-]\d\d:?\d\d)?(?:(?: [A-Z]{2,5}| [+-]\d\d)? (?:19|20)\d\d\b)?(?:$|:?[\]\s|>,;-][\]\s:|>,;-]*|:$)`)
)

// A stamp is when a line was written. The zero stamp is none.
type stamp struct {
	at time.Duration
	// clock means that only the time of day is known. Dates have too many forms to read safely.
	set, clock bool
}

// cutStamp splits off the timestamp that a line starts with, if any.
func cutStamp(line string) (stamp, string) {
	if m := secondsStamp.FindStringSubmatch(line); m != nil {
		return stampAt(decimal(m[1]+m[2]), time.Second), line[len(m[0]):]
	}
	if strings.Count(line, ":") >= 2 {
		if m := clockStamp.FindStringSubmatch(line); m != nil {
			s := stampAt((decimal(m[1])*60+decimal(m[2]))*60+decimal(m[3]), time.Second)
			s.clock = true
			return s, line[len(m[0]):]
		}
	}
	return stamp{}, line
}

// stampAt returns no stamp for a count that is negative, NaN or beyond 190 years.
func stampAt(count float64, unit time.Duration) stamp {
	const latest = 6e18
	if nanos := count * float64(unit); nanos >= 0 && nanos < latest {
		return stamp{at: time.Duration(nanos), set: true}
	}
	return stamp{}
}

// decimal reads digits with either decimal mark. Too many give +Inf, which callers' limits refuse.
func decimal(digits string) float64 {
	x, _ := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	return x
}

// A pace averages the time between probes.
type pace struct {
	elapsed time.Duration
	probes  int

	last      stamp
	lastProbe int
}

// add takes the stamps of a run in the order of their probes.
func (p *pace) add(probe int, s stamp) {
	if !s.set {
		return
	}
	passed := s.at - p.last.at
	if s.clock {
		// The shorter way round a 12-hour dial is right at noon and midnight on either kind of clock.
		passed -= passed.Round(12 * time.Hour)
	}
	// A longer jump is a clock that was set, or a machine that slept.
	if p.last.set && passed > -time.Minute && passed <= time.Hour {
		p.elapsed, p.probes = p.elapsed+passed, p.probes+probe-p.lastProbe
	}
	p.last, p.lastProbe = s, probe
}

// pause keeps the time until the next stamp out of the average.
func (p *pace) pause() { p.last = stamp{} }

// StepAssumed is among the Notes of a trace that does not show its Step.
const StepAssumed = "No timestamps show the time between probes, so it is taken to be one second."

// setStep takes the step from the stamps, or else assumes ping's default.
func (t *Trace) setStep(p pace) {
	if p.probes > 0 {
		t.Step = (p.elapsed / time.Duration(p.probes)).Round(time.Microsecond)
	}
	if t.Step <= 0 || t.Step > longestRTT {
		t.Step = time.Second
		t.notef(StepAssumed)
	}
}
