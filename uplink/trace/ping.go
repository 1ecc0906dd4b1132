package trace

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A pingLog gathers the runs of ping, or of a tool like it, into one trace.
type pingLog struct {
	*reader
	hosts hosts
	run   run
	// lastReply is the text of the latest reply.
	lastReply string
	// pending means that the line above awaits its failure.
	pending bool
	// dated is the stamp of a line that holds nothing else. It goes to the next probe.
	dated stamp
	// interval is what the latest command line gave ping's -i or fping's -p.
	interval time.Duration
	// empty says why there may be no samples, if the text looks like ping's at all.
	empty error
}

// A run is one use of ping. Its header and its summary may both be missing.
type run struct {
	frame
	entries []entry
	// unix means that its header is that of a Unix ping, and windows that its tool words failures as Windows does.
	unix, windows bool
	// answered means that it has a reply, stamped that the latest has its own stamp, and numbered that a line has a sequence number.
	answered, stamped, numbered bool
	// length is the time from its first probe to its last, if it says.
	length time.Duration
	// warmUp is how many of its first probes do not count, and warmUpMarks how many say so themselves.
	warmUp, warmUpMarks int64
}

// An entry is a line within a run.
type entry struct {
	probe
	role role
	// blanks counts the empty lines above it.
	blanks, line int32
	text         string
}

var errQuiet = errors.New("has a summary but no line for each reply; run ping without -q or -f")

// startsLikePing reports whether text is more likely a log than a table.
func startsLikePing(text string) bool {
	const sample = 300
	lines, failures := 0, 0
	for raw := range strings.Lines(text) {
		lines++
		if lines > sample {
			break
		}
		switch line := readPingLine(trim(raw), lines); {
		case line.role == header, line.role == reply, line.role == unreadable, line.times != nil:
			return true
		case line.seq != noSeq:
			failures++
		}
	}
	return failures > lines/2
}

func (r *reader) readPing(text string) error {
	log := pingLog{reader: r, empty: errOtherForm, hosts: hosts{known: map[string]string{}, isProbed: map[string]bool{}}}
	number, blanks := 0, 0
	for raw := range strings.Lines(text) {
		number++
		if trim(raw) == "" {
			blanks++
			continue
		}
		line := readPingLine(trim(raw), number)
		if line.role != reply && !strings.HasSuffix(raw, "\n") && log.beginsReply(line.text) {
			r.notef("Line %d is cut short, and is left out.", number)
		} else if err := log.add(line, blanks); err != nil {
			return err
		}
		blanks = 0
	}
	if err := log.endRun(); err != nil {
		return err
	}
	if len(r.trace.RTTs) == 0 && (len(r.conditions) == 0 || !startsLikePing(text)) {
		return log.empty
	}
	if err := cmp.Or(r.refuseUnless("a ping log", "where"), log.checkHosts()); err != nil {
		return err
	}
	if len(r.trace.RTTs) == 0 || errors.Is(log.empty, errQuiet) && slices.Max(r.trace.RTTs) == Lost {
		return log.empty
	}
	return r.finish(Ping)
}

// beginsReply reports whether text is how the last reply began, but for its numbers.
func (log *pingLog) beginsReply(text string) bool {
	return shapeOf(text) != "" && strings.HasPrefix(shapeOf(log.lastReply), shapeOf(text))
}

func (log *pingLog) add(line pingLine, blanks int) (err error) {
	if log.pending && line.role == message {
		line.role = failure
	}
	log.pending = line.role == pending
	log.hosts.follow(line)
	if line.role < header {
		log.noteSettings(line.text)
	}
	if log.hosts.mixed && !log.hosts.meets("", log.conditions) && log.run.windows && line.host.isZero() && (line.role == failure || line.role == message) {
		return fmt.Errorf("line %d: the log mixes hosts, and does not say whose probe failed; ping each host into its own file", line.number)
	}
	earlier := log.dated
	if line.text == "" || line.role == header {
		log.dated = cmp.Or(line.sent, log.dated)
	}
	if !log.hosts.meets(log.hosts.current, log.conditions) {
		return nil
	}
	if line.text == "" && log.run.numbered && (log.run.stamped || earlier.kind != noStamp) {
		line.role = message // in a loop, all that a run with no reply leaves
	}
	if strings.Contains(line.text, "(warmup)") {
		log.run.warmUpMarks++
	}
	switch line.role {
	case figures, pending:
		return nil
	case header:
		return log.startRun(line)
	case closing:
		return log.closeRun(line)
	case unreadable:
		return fmt.Errorf("line %d: %s has no time that can be read, such as time=12 ms or rtt=12ms; ping gives none for packets under 16 bytes",
			line.number, quoted(line.text))
	case reply:
		if line.probe, err = log.replyOf(line); err != nil {
			return err
		}
	case failure:
		line.sent, log.dated = stamp{}, stamp{} // its own would include the wait
	default:
		line.sent = stamp{}
	}
	log.run.numbered = log.run.numbered || line.seq != noSeq
	if len(log.run.entries) == mostSamples {
		return errTooMany
	}
	log.run.fromZero, log.run.windows = log.run.fromZero || line.fromZero, log.run.windows || line.windows
	log.run.entries = append(log.run.entries, entry{line.probe, line.role, int32(blanks), int32(line.number), line.text})
	return nil
}

func (log *pingLog) replyOf(line pingLine) (p probe, err error) {
	// Replies with numbers and replies without come from different tools.
	if log.run.answered && log.run.numbered != (line.seq != noSeq) {
		err = log.endRun()
	}
	p = line.probe
	if err == nil {
		p.rtt, err = log.roundTrip(line.time, line.number)
	}
	if p.sent.fine {
		p.sent.at -= p.rtt // a reply is stamped when it arrives
	}
	log.lastReply, log.run.answered, log.run.stamped = line.text, true, p.sent.kind != noStamp
	p.sent, log.dated = cmp.Or(p.sent, log.dated), stamp{}
	return p, err
}

func (log *pingLog) startRun(line pingLine) error {
	var err error
	if log.run.unix && !slices.ContainsFunc(log.run.entries, entry.isProbe) && len(log.trace.RTTs) > 0 {
		log.notef("A run with no reply and no summary counts as one lost probe.")
		err = log.lose(1)
	}
	err = cmp.Or(err, log.endRun())
	unix := line.fromUnix() && size.MatchString(address.ReplaceAllString(line.text, ""))
	log.run = run{frame: frame{opened: true, fromZero: line.fromZero}, unix: unix, windows: line.windows}
	if unix && errors.Is(log.empty, errOtherForm) {
		log.empty = errors.New("has ping's first line but no probes; let ping run for longer, and stop it with Ctrl-C")
	}
	return err
}

func (log *pingLog) closeRun(line pingLine) error {
	if line.total.sent > mostSamples {
		return fmt.Errorf("line %d: the summary counts more than the limit of two million probes", line.number)
	}
	if !log.run.numbered {
		for seq, millis := range line.times {
			e := entry{probe: probe{rtt: Lost, seq: int64(seq)}, role: failure}
			if millis != "-" {
				var err error
				if e.rtt, err = log.roundTrip(reading{value: decimal(millis), unit: time.Millisecond}, line.number); err != nil {
					return err
				}
			}
			log.run.entries, log.run.numbered = append(log.run.entries, e), true
		}
	}
	log.run.total = &line.total
	log.pace.state(cmp.Or(log.run.length, stampAt(line.time.value, line.time.unit).at), line.total.sent-1)
	return log.endRun()
}

func (e entry) unknownLineError() error {
	return fmt.Errorf("line %d: %s is neither a reply nor a known failure; write timeout there for a lost probe, or remove the line", e.line, quoted(e.text))
}

func (e entry) isProbe() bool    { return e.role == reply || e.role == failure }
func (e entry) isNumbered() bool { return e.seq != noSeq }

// couldNotStart matches what ping says in place of a run while the link is down.
var couldNotStart = regexp.MustCompile(`^(?:ping: )?connect: |^ping: .*Temporary failure`)

// endRun moves the run's probes to the trace.
func (log *pingLog) endRun() (err error) {
	r, before := log.run, len(log.trace.RTTs)
	log.run = run{}
	log.pace.pause()
	start, errorReplies := before, int64(0)
	if err := r.checkWhole(); err != nil {
		return err
	}
	switch probes := r.numberedProbes(); {
	case probes != nil && (r.opened || !isLoop(probes)):
		if r.length == 0 {
			log.pace.state(log.interval, 1)
		}
		start, err = log.addNumbered(probes, r.frame)
	case r.opened || r.total != nil || r.answered || r.numbered:
		errorReplies, err = log.addPlaced(r)
	case before > 0:
		for _, e := range r.entries {
			if couldNotStart.MatchString(e.text) {
				err = cmp.Or(err, log.lose(1))
			}
		}
	}
	if err == nil && r.total != nil {
		err = log.settle(start, *r.total, errorReplies)
	}
	if len(log.trace.RTTs) > before {
		log.runs++
	}
	return err
}

var ellipsis = regexp.MustCompile(`(?i)^[\[(<]? ?(?:\.{3,}|…|snip) ?[\])>]?$`)

// checkWhole refuses a run with no summary in which lines may stand for an unknown number of probes.
func (r run) checkWhole() error {
	if r.total != nil {
		return nil
	}
	loop := !r.opened && isLoop(r.numberedProbes())
	last, spacing := -1, int32(-1) // the latest probe, and the empty lines between a loop's probes
	for i, e := range r.entries {
		if !e.isProbe() {
			continue
		}
		for _, between := range r.entries[last+1 : i] {
			switch {
			case last < 0:
			case ellipsis.MatchString(between.text):
				return fmt.Errorf("line %d: lines are cut out, so the lost probes cannot be counted; use the whole log, or the part on one side", between.line)
			case between.role == unclear && (loop || !r.numbered):
				return between.unknownLineError()
			}
		}
		if loop && last >= 0 && last == i-1 {
			if spacing >= 0 && e.blanks != spacing {
				return fmt.Errorf("line %d: an empty line among the replies of a loop may be a lost probe; write timeout there, or remove it",
					r.blankLineNear(i, spacing))
			}
			spacing = e.blanks
		}
		last = i
	}
	return nil
}

// blankLineNear returns the empty line above an entry if it has more than the spacing, or else that above the entry before.
func (r run) blankLineNear(i int, spacing int32) int32 {
	if r.entries[i].blanks < spacing {
		i--
	}
	return r.entries[i].line - 1
}

// numberedProbes returns nil unless the run's lines have sequence numbers. A failure
// that has none is left out if others have, since they then speak of the same probes.
func (r run) numberedProbes() []probe {
	if !r.numbered {
		return nil
	}
	numbersFailures := slices.ContainsFunc(r.entries, func(e entry) bool { return e.role == failure && e.isNumbered() })
	probes := make([]probe, 0, len(r.entries))
	for _, e := range r.entries {
		if e.isNumbered() || e.role == failure && !numbersFailures {
			probes = append(probes, e.probe)
		}
	}
	return probes
}

// settle holds the probes from start on against their summary. Windows counts
// an error from a router as received, and errorReplies says how many there were.
func (log *pingLog) settle(start int, total summary, errorReplies int64) error {
	probes, replies := int64(len(log.trace.RTTs)-start), int64(0)
	for _, rtt := range log.trace.RTTs[start:] {
		if rtt != Lost {
			replies++
		}
	}
	switch {
	case probes == 0 && total.received > 0:
		log.empty = errQuiet
		log.notef("The summary on line %d has no replies above it, and is left out.", total.line)
	case replies > total.received || replies+errorReplies < total.received || probes > total.sent:
		log.notef("The summary on line %d counts %d sent and %d received, but the lines above it show %d and %d. Only the lines are used.",
			total.line, total.sent, total.received, probes, replies)
	case probes < total.sent:
		if probes > 0 {
			log.notef("Losses that show only in a summary are put at the end of their run. A probe still in flight when ping stopped is one.")
		}
		return log.lose(total.sent - probes)
	}
	return nil
}
