package trace

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

// A pingLog gathers the runs of ping in a file into one trace.
type pingLog struct {
	trace Trace
	pace  pace
	run   run
	runs  int
	// lastReply is the text of the latest reply.
	lastReply string
	// empty says why there may be no samples, if the text looks like ping's at all.
	empty error
}

// A run is one use of ping. Its header and its summary may both be missing.
type run struct {
	header, summary *pingLine
	numbered        numbered
	placed          []placed
}

// A probe is what became of one echo request.
type probe struct {
	rtt  time.Duration
	sent stamp
}

func parsePing(text string) (*Trace, error) {
	log := pingLog{trace: Trace{Kind: Ping}, empty: errOtherForm}
	number := 0
	for raw := range strings.Lines(text) {
		number++
		if strings.Trim(trim(raw), "0123456789.,;- \t") == "" {
			continue // an empty line, or a row of a table
		}
		line := readPingLine(trim(raw), number)
		if line.role != reply && !strings.HasSuffix(raw, "\n") && log.beginsReply(line.text) {
			log.trace.notef("Line %d is cut short, and is left out.", number)
		} else if err := log.add(line); err != nil {
			return nil, err
		}
	}
	if err := log.endRun(); err != nil {
		return nil, err
	}
	if len(log.trace.RTTs) == 0 {
		return nil, log.empty
	}
	if log.runs > 1 {
		log.trace.notef("The file holds %d runs of ping, which are joined end to end.", log.runs)
	}
	log.trace.setStep(log.pace)
	return &log.trace, nil
}

// beginsReply reports whether text is how the last reply began, but for its digits.
func (log *pingLog) beginsReply(text string) bool {
	shape := numeral.ReplaceAllString(strings.TrimRight(text, ".,"), "")
	return shape != "" && strings.HasPrefix(numeral.ReplaceAllString(log.lastReply, ""), shape)
}

func (log *pingLog) add(line pingLine) error {
	switch line.role {
	case header:
		err := log.endRun()
		log.run.header = new(line)
		if line.fromUnix() && size.MatchString(line.text) {
			log.empty = errors.New("has ping's first line but no probes; let ping run for longer, and stop it with Ctrl-C")
		}
		return err
	case summary:
		log.run.summary = new(line)
		return log.endRun()
	case untimed:
		return fmt.Errorf("line %d: the reply has no time that can be read; ping gives none for packets under 16 bytes", line.number)
	case reply:
		rtt, err := log.trace.roundTrip(line.time, line.number)
		if err != nil {
			return err
		}
		log.lastReply = line.text
		line.stamp.at -= rtt // a reply is stamped when it arrives
		return log.addProbe(line, probe{rtt, line.stamp})
	default:
		return log.addProbe(line, probe{rtt: Lost})
	}
}

func (log *pingLog) addProbe(line pingLine, p probe) error {
	if line.seq == noSeq {
		if len(log.run.placed) == mostSamples {
			return errTooMany
		}
		log.run.placed = append(log.run.placed, placed{p, line.role, line.number, line.text})
		return nil
	}
	if line.seq > mostSamples {
		return fmt.Errorf("line %d: the sequence number is beyond the limit of two million", line.number)
	}
	if log.run.numbered.restartsAt(line) {
		if err := log.endRun(); err != nil {
			return err
		}
	}
	if log.run.numbered.add(line, p) {
		log.trace.Duplicates++
	}
	return nil
}

// endRun moves the run's probes to the trace.
func (log *pingLog) endRun() error {
	r, t, start := log.run, &log.trace, len(log.trace.RTTs)
	log.run = run{}
	log.pace.pause()
	var errorReplies int
	var err error
	if len(r.numbered.probes) > 0 {
		err = log.addNumbered(r)
	} else {
		errorReplies, err = log.addPlaced(r)
	}
	if err == nil && r.summary != nil {
		err = log.settle(start, *r.summary, errorReplies)
	}
	if len(t.RTTs) > start {
		log.runs++
	}
	return err
}

// put adds a probe to the end of the trace.
func (log *pingLog) put(p probe) error {
	if len(log.trace.RTTs) == mostSamples {
		return errTooMany
	}
	log.pace.add(len(log.trace.RTTs), p.sent)
	log.trace.RTTs = append(log.trace.RTTs, p.rtt)
	return nil
}

// settle holds the probes from start on against their summary. Windows counts
// an error from a router as received, and errorReplies says how many there were.
func (log *pingLog) settle(start int, total pingLine, errorReplies int) error {
	t := &log.trace
	probes, replies := len(t.RTTs)-start, 0
	for _, rtt := range t.RTTs[start:] {
		if rtt != Lost {
			replies++
		}
	}
	switch {
	case total.sent > mostSamples:
		return fmt.Errorf("line %d: the summary counts more than the limit of two million probes", total.number)
	case probes == 0 && total.received > 0:
		log.empty = errors.New("has ping's summary but no line for each reply; run ping without -q or -f")
		t.notef("The summary on line %d has no replies above it, and is left out.", total.number)
	case replies > total.received || replies+errorReplies < total.received || probes > total.sent:
		t.notef("The summary on line %d counts %d sent and %d received, but the lines above it show %d and %d. Only the lines are used.",
			total.number, total.sent, total.received, probes, replies)
	case probes < total.sent:
		if probes > 0 {
			t.notef("Losses that show only in a summary are put at the end of their run. A probe still in flight when ping stopped is one.")
		}
		return t.lose(total.sent - probes)
	}
	return nil
}
