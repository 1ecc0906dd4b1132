package trace

import (
	"slices"
	"time"
)

// StepAssumed is among the Notes of a trace that does not show its Step.
const StepAssumed = "No timestamps show the time between probes, so it is taken to be one second."

// A pace works out the time between probes.
type pace struct {
	// The evidence, best first: stamps within a run, what a log states, and stamps of different runs.
	within, stated, between []interval

	last      stamp
	lastProbe int
	paused    bool
}

// An interval is the time that some probes took.
type interval struct {
	passed time.Duration
	probes int64
}

func (i interval) each() time.Duration { return i.passed / time.Duration(i.probes) }

// add takes the stamps in the order of their probes.
func (p *pace) add(probe int, s stamp) {
	if s.kind == noStamp {
		return
	}
	if passed, known := s.since(p.last); known && p.paused {
		p.between = append(p.between, interval{passed, int64(probe - p.lastProbe)})
	} else if known {
		p.within = append(p.within, interval{passed, int64(probe - p.lastProbe)})
	}
	p.last, p.lastProbe, p.paused = s, probe, false
}

// pause marks the end of a run.
func (p *pace) pause() { p.paused = true }

// state takes a log's word for the time from its first probe to its last, so many steps later.
func (p *pace) state(passed time.Duration, steps int64) {
	if passed <= 0 || steps < 1 {
		return
	}
	// Ping's default of one second drifts by up to a timer's tick.
	const drift = 25 * time.Millisecond
	stated := interval{passed, steps}
	if (stated.each() - time.Second).Abs() <= drift {
		stated.passed = time.Duration(steps) * time.Second
	}
	p.stated = append(p.stated, stated)
}

// step is 0 if nothing shows it.
func (p *pace) step() time.Duration {
	for _, intervals := range [][]interval{p.within, p.stated, p.between} {
		if step := meanStep(intervals); step > 0 {
			return step
		}
	}
	return 0
}

// meanStep leaves out jumps: a clock that was set, or a recording that was paused.
func meanStep(intervals []interval) time.Duration {
	const jump = 20 // usual steps
	const longestTimeout = 15 * time.Second
	steps := make([]time.Duration, 0, len(intervals))
	for _, i := range intervals {
		if i.each() > 0 {
			steps = append(steps, i.each())
		}
	}
	if len(steps) == 0 {
		return 0
	}
	slices.Sort(steps)
	usual := steps[(len(steps)-1)/2]
	var passed, probes float64
	for _, i := range intervals {
		if each := i.each(); each >= -usual && (each/jump <= usual || each <= longestTimeout && usual >= time.Second/2) {
			passed, probes = passed+float64(i.passed), probes+float64(i.probes)
		}
	}
	return time.Duration(passed / probes).Round(time.Microsecond)
}
