package trace

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"saucerhunt/internal/datafile"
)

// A role is what a line of a ping log says.
type role uint8

const (
	message    role = iota // words that are not understood; in a Windows log, a lost probe
	aside                  // a prompt, a heading or statistics that say nothing of a probe
	figures                // a date or other numbers, and no words
	unclear                // words and numbers that are not understood, which may not stand among probes
	pending                // names a probe whose failure is on the next line, unless the tool was stopped
	header                 // opens a run
	reply                  // has a round trip
	unreadable             // speaks of a probe, but not clearly
	failure                // says that a probe has no reply, or none yet
	closing                // has a summary, and closes a run
)

type pingLine struct {
	role   role
	number int
	text   string // without the timestamp
	host   host

	probe
	time reading
	// fromZero means that the line's tool numbers its probes from 0.
	fromZero bool
	// windows means that the line's tool words its failures as Windows does.
	windows bool
	total   summary
	// times are those of a line that lists all its run's probes.
	times []string
}

var (
	seqWord    = regexp.MustCompile(`icmp_seq (\d+)`)
	numeral    = regexp.MustCompile(`\d+(?:[.,]\d+)?`)
	size       = regexp.MustCompile(`(?:^|\s)\d+(?:[^\d.]|$)`)
	prompt     = regexp.MustCompile("^(?:[A-Za-z]:\\\\|PS |\\^C|(?i:control|ctrl|strg)[-+]|#|//|```|[-=*.]{3}|\\S*[$>](?: |$))")
	fromZero   = regexp.MustCompile(`^PING6\(|\): \d+ \D`)
	failed     = regexp.MustCompile(`(?i)\btimed?[ _-]?out\b|unreachable|\bno (?:reply|answer|response|route)|\bfail(?:ed|ure)?\b|^(?:lost|down)$|\bis (?:down|closed)\b|\brefused\b|\bexpired\b`)
	toolSpeaks = regexp.MustCompile(`(?i)^(?:ping: |connect: |request |reply from |timeout )`)
	// What scripts write for a lost probe.
	knownFailure = regexp.MustCompile(`(?i)^(?:no (?:reply|answer|response)|ping failed|connection lost|100% (?:packet )?loss)\b`)
	timeoutField = regexp.MustCompile(`(?i)\w=timed?[_-]?out\b`)
	statistics   = regexp.MustCompile(`(?i)min/avg/max|^Minimum =|^\d+ probes sent\.$`)
	lost         = regexp.MustCompile(`(?i)\b(?:lost|dropped|dup)\b`)
	hasTime      = regexp.MustCompile(`\d ?ms\b|\b(?:time|rtt)=`)
	average      = regexp.MustCompile(`(?i)\b(?:min|max|avg|average|mean|median|total)`)
	// The full stops of other scripts are not ASCII, or in Shift JIS end in one ASCII letter.
	sentenceEnd = regexp.MustCompile(`(?:\.|[^\x00-\x7F]B?)[",;]*$`)
	// A row of a table has a delimiter with no space after it.
	delimited = regexp.MustCompile(`[,;|]\S|\t`)
)

// A field is a number after = or <.
type field struct {
	label string // the word before it
	value float64
	bound bool
	// unit is the word that follows, unless that is the next field's label.
	unit string
}

func fieldsOf(text string) []field {
	const most = 16
	var fields []field
	for len(fields) < most {
		at := strings.IndexAny(text, "=<")
		if at < 0 {
			break
		}
		before := strings.TrimRight(text[:at], " =")
		f := field{label: strings.ToLower(before[strings.LastIndexAny(before, " \t:,(")+1:]), bound: text[at] == '<'}
		text = strings.TrimLeft(text[at+1:], " \u00A0")
		if text == "" || !isDigit(rune(text[0])) {
			continue
		}
		digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789.,"))]
		text = text[len(digits):]
		f.value = decimal(strings.TrimRight(digits, ".,"))
		word, _, _ := strings.Cut(strings.TrimLeft(text, " \t\u00A0"), " ")
		word, _, _ = strings.Cut(word, "\t")
		if first, _ := utf8.DecodeRuneInString(word); word != "" && (unicode.IsLetter(first) || first > unicode.MaxASCII || first == '?') && !strings.ContainsAny(word, "=<") {
			f.unit = strings.ToLower(strings.TrimRight(word, `.,;)"`))
		}
		fields = append(fields, f)
	}
	return fields
}

func (f field) isSeq() bool {
	return strings.HasSuffix(f.label, "seq") || f.label == "icmp_req" || f.label == "sequence"
}
func (f field) isHops() bool { return strings.HasSuffix(f.label, "ttl") || f.label == "hlim" }

func labelled(fields []field, label string) int {
	return slices.IndexFunc(fields, func(f field) bool { return f.label == label })
}

func readPingLine(text string, number int) pingLine {
	l := pingLine{number: number, probe: probe{rtt: Lost, seq: noSeq}}
	l.sent, l.text = cutStamp(text)
	l.marked = strings.HasSuffix(l.text, "!)") || strings.HasPrefix(l.text, "DUP!") // (DUP!), in any language
	fields := fieldsOf(l.text)
	switch {
	case len(fields) > 0 && l.asProbe(fields), l.asOtherTool(), l.asSummary(fields):
	case l.isHeader():
		l.role, l.host, l.fromZero = header, headerHost(l.text), fromZero.MatchString(l.text)
		l.windows = !l.fromUnix()
	case len(fields) == 0 && seqWord.MatchString(l.text):
		l.role, l.seq = failure, whole(decimal(seqWord.FindStringSubmatch(l.text)[1]))
	case isFailure(l.text, fields):
		l.role = failure
	case strings.HasSuffix(l.text, ":"), prompt.MatchString(l.text), ellipsis.MatchString(l.text), statistics.MatchString(l.text):
		l.role = aside
	case len(fields) > 0:
		l.role = unclear
	case failed.MatchString(l.text), sentenceEnd.MatchString(l.text):
	case isStamp(l.text), !strings.ContainsFunc(l.text, unicode.IsLetter), delimited.MatchString(l.text):
		l.role = figures
	case strings.ContainsFunc(address.ReplaceAllString(l.text, ""), isDigit):
		l.role = unclear
	}
	return l
}

// isFailure tells a tool's report of a failure from a title or a remark that speaks of one.
func isFailure(text string, fields []field) bool {
	switch {
	case delimited.MatchString(text), prompt.MatchString(text), strings.HasSuffix(text, ":"):
		return false
	case len(fields) > 0:
		return timeoutField.MatchString(text)
	}
	return outcomeOf(text) == unanswered || knownFailure.MatchString(text) || timeoutField.MatchString(text) ||
		failed.MatchString(text) && (toolSpeaks.MatchString(text) || address.MatchString(text))
}

// asProbe reads a line of fields, such as "icmp_seq=1 ttl=59 time=3.1 ms",
// "bytes=32 time=3ms TTL=59" or "seq=0 rtt=48ms rd=23ms sd=25ms".
func (l *pingLine) asProbe(fields []field) bool {
	seqAt, hopsAt := slices.IndexFunc(fields, field.isSeq), slices.IndexFunc(fields, field.isHops)
	if seqAt < 0 && hopsAt == 1 && len(fields) == 3 {
		seqAt = 0 // even its label is translated
	}
	if seqAt >= 0 {
		l.seq = whole(fields[seqAt].value)
	}
	named, timed := l.readTime(fields, seqAt, hopsAt)
	sure := seqAt >= 0 || hopsAt >= 0 && len(fields) > 1
	switch {
	case !sure && (!timed || average.MatchString(l.text) && l.hostIn().isZero() || !named && l.isHeader()):
		return false
	case timed && (hopsAt >= 0 || !failed.MatchString(l.text)):
		l.role, l.host = reply, l.hostIn()
	case timed, hopsAt < 0 && (failed.MatchString(l.text) || lost.MatchString(l.text) || fields[seqAt].label == "icmp_seq" && !hasTime.MatchString(l.text)):
		l.role = failure // any time is how long the tool waited
	default:
		l.role = unreadable
	}
	sentAt := labelled(fields, "tsent")
	if sentAt >= 0 {
		l.sent = stampAt(fields[sentAt].value, datafile.TimeUnit(fields[sentAt].unit))
	}
	// UDPing, irtt and BusyBox.
	l.fromZero = sentAt >= 0 || strings.Contains(l.text, " ipdv=") || hopsAt == 1 && fields[0].label == "seq"
	l.windows = seqAt < 0 && (hopsAt >= 0 || len(fields) == 1 && l.host.address != "" && !strings.Contains(l.text, " - "))
	return true
}

// readTime finds the round trip by its label. Ping translates that, so in its
// lines the time is also known by its place: beside the TTL, or alone after an address.
func (l *pingLine) readTime(fields []field, seqAt, hopsAt int) (named, found bool) {
	for _, label := range []string{"rtt", "time", "latency"} {
		if at := labelled(fields, label); at >= 0 && fields[at].unit != "" {
			l.time = reading{fields[at].value, datafile.TimeUnit(fields[at].unit), fields[at].bound}
			return true, l.time.unit != 0
		}
	}
	at := len(fields) - 1
	switch {
	case len(fields) > 3, hopsAt < 0 && (len(fields) > 1 || l.hostIn().address == ""):
		return false, false
	case hopsAt == at && at > 0:
		at--
	}
	l.time = reading{fields[at].value, time.Millisecond, fields[at].bound}
	if unit := datafile.TimeUnit(fields[at].unit); unit != 0 {
		l.time.unit = unit
	}
	return false, fields[at].unit != "" && at != seqAt && at != hopsAt
}

// asSummary reads "Sent = 4, Received = 3, Lost = 1" and "4 transmitted, 3 received, 25% loss"
// by their arithmetic, which a minimum, a maximum and a mean never satisfy.
func (l *pingLine) asSummary(fields []field) bool {
	var sent, received float64
	switch {
	case len(fields) == 3 && fields[0].value == fields[1].value+fields[2].value:
		sent, received = fields[0].value, fields[1].value
	case len(fields) == 0 && strings.Contains(l.text, "%") && strings.Count(l.text, " ") >= 4 && !strings.ContainsAny(l.text, "/;\t"):
		const most = 8
		numbers := numeral.FindAllString(l.text, most)
		for i := 2; i < len(numbers) && isWhole(numbers[0]) && isWhole(numbers[1]); i++ {
			if s, r := decimal(numbers[0]), decimal(numbers[1]); math.Abs(100*(s-r)/s-decimal(numbers[i])) <= 1 {
				sent, received = s, r
			}
		}
		if sent > 0 && strings.HasSuffix(l.text, "ms") { // Linux ends with the time from the first probe to the last
			l.time = reading{value: decimal(numbers[len(numbers)-1]), unit: time.Millisecond}
		}
	}
	return l.closes(sent, received)
}

func (l *pingLine) closes(sent, received float64) bool {
	if sent >= 1 && received <= sent {
		l.role, l.total = closing, summary{l.number, whole(sent), whole(received)}
	}
	return l.role == closing
}

// isHeader looks for an address and a packet's size, after PING on Unix and before a colon on Windows.
func (l *pingLine) isHeader() bool {
	if !l.fromUnix() && !strings.HasSuffix(l.text, ":") && (!strings.Contains(l.text, "] ") || !nameAndAddress.MatchString(l.text)) {
		return false
	}
	rest := address.ReplaceAllString(l.text, "")
	return rest != l.text && (l.fromUnix() || size.MatchString(rest))
}

func (l *pingLine) fromUnix() bool {
	return strings.HasPrefix(l.text, "PING ") || strings.HasPrefix(l.text, "PING6(")
}
