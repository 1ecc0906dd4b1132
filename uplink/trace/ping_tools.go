package trace

import (
	"regexp"
	"strings"
	"time"
)

// The lines of tools other than ping, where they are not made of fields.
var (
	fpingLine    = regexp.MustCompile(`^(\S+(?: \(\S+\))?) +: (.+)$`)
	fpingProbe   = regexp.MustCompile(`^(duplicate for )?\[(\d+)\], (?:\d+ bytes, ([\d.]+) ms|timed out)`)
	fpingSummary = regexp.MustCompile(`^xmt/rcv/%(?:loss|return) = (\d+)/(\d+)/`)
	fpingTimes   = regexp.MustCompile(`^(?:(?:\d+(?:\.\d+)?|-)(?: +|$))+$`)
	fpingOnce    = regexp.MustCompile(`^(\S+) is (?:alive \(([\d.]+) ms\)|unreachable)$`)

	pspingLine   = regexp.MustCompile(`^(?:Connecting to|Reply from) (\S+?)(?: \(warmup\))?:(?: from \S+:)?(?: +(?:([\d.,]+) ?ms|(\pL[^=<]*)))?$`)
	pspingWarmUp = regexp.MustCompile(`iterations \(warmup (\d+)\)`)

	tcpingSummary = regexp.MustCompile(`^(\d+) successful, (\d+) failed`)

	irttSummary  = regexp.MustCompile(`^packets sent/received: (\d+)/(\d+)`)
	irttDuration = regexp.MustCompile(`^duration: (\S+) \(wait (\S+)\)`)

	toolHeader  = regexp.MustCompile(`^(?:TCP connect to|\[Connecting\] connecting to|UDPping|HPING) (\S+?):?(?: |$)|^Pinging ([^\s\[]*\pL) with \d+ bytes`)
	pingCalled  = regexp.MustCompile(`(?:^|[\s/$>#])ping6? (?:.* )?-\pL*i ?(\d*\.?\d+)(?: |$)`)
	fpingCalled = regexp.MustCompile(`(?:^|[\s/$>#])fping6? (?:.* )?(?:-\pL*p ?|--period[= ])(\d*\.?\d+)(?: |$)`)
)

// asOtherTool reads the lines of fping, psping, irtt and UDPing that have no fields.
func (l *pingLine) asOtherTool() bool {
	if m := fpingLine.FindStringSubmatch(l.text); m != nil && l.asFping(m[1], m[2]) {
		return true
	}
	if m := fpingOnce.FindStringSubmatch(l.text); m != nil {
		l.host = hostNamed(m[1])
		l.setOutcome(m[2])
		return true
	}
	if m := toolHeader.FindStringSubmatch(l.text); m != nil {
		l.role, l.host, l.windows = header, hostNamed(m[1]+m[2]), strings.HasPrefix(l.text, "TCP")
		l.fromZero = m[2] == ""
		return true
	}
	if m := irttSummary.FindStringSubmatch(l.text); m != nil {
		return l.closes(decimal(m[1]), min(decimal(m[1]), decimal(m[2])))
	}
	if m := tcpingSummary.FindStringSubmatch(l.text); m != nil {
		return l.closes(decimal(m[1])+decimal(m[2]), decimal(m[1]))
	}
	m := pspingLine.FindStringSubmatch(l.text)
	switch connecting := strings.HasPrefix(l.text, "Connecting"); {
	case m == nil, !connecting && m[2] == "":
		return false
	case m[2]+m[3] == "":
		l.role = pending
	default:
		l.setOutcome(m[2])
	}
	l.host, l.windows = hostNamed(m[1]), true
	return true
}

func (l *pingLine) asFping(name, rest string) bool {
	if m := fpingProbe.FindStringSubmatch(rest); m != nil {
		l.seq, l.fromZero, l.marked = whole(decimal(m[2])), true, m[1] != ""
		l.setOutcome(m[3])
	} else if m := fpingSummary.FindStringSubmatch(rest); m != nil {
		l.closes(decimal(m[1]), min(decimal(m[1]), decimal(m[2])))
	} else if times := strings.Fields(rest); fpingTimes.MatchString(rest) && (len(times) > 1 || strings.ContainsAny(name, ".:")) {
		l.times = times // from -C, where a dash is a loss
		l.closes(float64(len(times)), float64(len(times)-strings.Count(rest, "-")))
	}
	if l.role != message {
		l.host = hostNamed(name)
	}
	return l.role != message
}

// setOutcome makes the line a reply after so many milliseconds, or with none a failure.
func (l *pingLine) setOutcome(millis string) {
	l.role = failure
	if millis != "" {
		l.role, l.time = reply, reading{value: decimal(millis), unit: time.Millisecond}
	}
}

// noteSettings takes what a line that is no probe says of the run.
func (log *pingLog) noteSettings(text string) {
	if m := pspingWarmUp.FindStringSubmatch(text); m != nil {
		log.run.warmUp = whole(decimal(m[1]))
	} else if m := pingCalled.FindStringSubmatch(text); m != nil {
		log.interval = stampAt(decimal(m[1]), time.Second).at
	} else if m := fpingCalled.FindStringSubmatch(text); m != nil {
		log.interval = stampAt(decimal(m[1]), time.Millisecond).at
	} else if m := irttDuration.FindStringSubmatch(text); m != nil {
		all, _ := time.ParseDuration(m[1]) // 0 if it is damaged, which states nothing
		wait, _ := time.ParseDuration(m[2])
		log.run.length = all - wait
	}
}
