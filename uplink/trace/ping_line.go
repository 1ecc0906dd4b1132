package trace

import (
	"math"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Lines are told apart by their digits and punctuation, which are the same in
// every language and survive being decoded in the wrong code page.

// A role is what a line of a ping log says.
type role int

const (
	message role = iota // none of the others; in a Windows log, a lost probe
	aside               // a prompt, a heading or statistics that say nothing of a probe
	header              // opens a run
	reply               // has a round trip
	untimed             // a reply without one
	miss                // names a probe that has no reply yet
	summary             // counts the probes and closes a run
)

// noSeq is the sequence number of a line that has none.
const noSeq = -1

type pingLine struct {
	role   role
	number int
	text   string // without the timestamp
	stamp  stamp

	seq            int
	time           reading
	sent, received int
}

var (
	address  = regexp.MustCompile(`\d{1,3}(?:\.\d{1,3}){3}|(?i:[0-9a-f:]*::[0-9a-f:]*|(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4})(?:%\w+)?`)
	seqWord  = regexp.MustCompile(`icmp_seq (\d+)`)
	numeral  = regexp.MustCompile(`\d+(?:[.,]\d+)?`)
	size     = regexp.MustCompile(`(?:^|\s)\d+(?:[^\d.]|$)`)
	prompt   = regexp.MustCompile("^(?:[A-Za-z]:\\\\|PS |\\^C|(?i:control|ctrl|strg)[-+]|#|//|```|[-=*.]{3}|\\S*[$>](?: |$))")
	fromZero = regexp.MustCompile(`^PING6\(|\): \d+ \D`)
)

// A field is a number after = or <.
type field struct {
	label string // the word before it
	value float64
	bound bool
	// hasUnit means that a word follows, which is not the next field's label.
	hasUnit bool
}

func fieldsOf(text string) []field {
	const most = 8
	var fields []field
	for len(fields) < most {
		at := strings.IndexAny(text, "=<")
		if at < 0 {
			break
		}
		before := strings.TrimRight(text[:at], " ")
		f := field{label: strings.ToLower(before[strings.LastIndexAny(before, " \t:")+1:]), bound: text[at] == '<'}
		text = strings.TrimLeft(text[at+1:], " \u00A0")
		if text == "" || !isDigit(text[0]) {
			continue
		}
		digits := text[:len(text)-len(strings.TrimLeft(text, "0123456789.,"))]
		text = text[len(digits):]
		f.value = decimal(strings.TrimRight(digits, ".,"))
		word, _, _ := strings.Cut(strings.TrimLeft(text, " \t\u00A0"), " ")
		word, _, _ = strings.Cut(word, "\t")
		first, _ := utf8.DecodeRuneInString(word)
		f.hasUnit = word != "" && (unicode.IsLetter(first) || first > unicode.MaxASCII || first == '?') && !strings.ContainsAny(word, "=<")
		fields = append(fields, f)
	}
	return fields
}

func (f field) isSeq() bool  { return strings.HasSuffix(f.label, "seq") || f.label == "icmp_req" }
func (f field) isHops() bool { return strings.HasSuffix(f.label, "ttl") || f.label == "hlim" }

// count keeps a claimed number small enough to add, and large enough to be refused.
func count(x float64) int { return int(min(x, mostSamples+1)) }

func readPingLine(text string, number int) pingLine {
	l := pingLine{number: number, seq: noSeq}
	l.stamp, l.text = cutStamp(text)
	fields := fieldsOf(l.text)
	switch {
	case l.asProbe(fields), l.asSummary(fields):
	case l.isHeader():
		l.role = header
	case l.text == "", len(fields) > 0, strings.HasSuffix(l.text, ":"), prompt.MatchString(l.text):
		l.role = aside
	}
	return l
}

// asProbe reads "seq=1 ttl=59 time=3.1 ms" from Unix, "bytes=32 time=3ms TTL=59"
// from Windows, and from Windows over IPv6 an address and "time=3ms".
func (l *pingLine) asProbe(fields []field) bool {
	if len(fields) == 0 {
		if m := seqWord.FindStringSubmatch(l.text); m != nil {
			l.role, l.seq = miss, count(decimal(m[1]))
		}
		return l.role == miss
	}
	timeAt, hasHops := len(fields)-1, false
	for i, f := range fields {
		// Where even its label is translated, the sequence number is known by its place.
		if f.isSeq() || i == 0 && len(fields) == 3 && fields[1].isHops() {
			l.seq = count(f.value)
		}
		hasHops = hasHops || f.isHops()
	}
	if timeAt > 0 && fields[timeAt].isHops() {
		timeAt--
	}
	f := fields[timeAt]
	timed := f.hasUnit && !f.isSeq() && !f.isHops()
	switch {
	case timed && (l.seq != noSeq || hasHops || len(fields) <= 2 && address.MatchString(l.text) && !l.isHeader()):
		l.role, l.time = reply, reading{value: f.value, unit: time.Millisecond, bound: f.bound}
	case hasHops && len(fields) > 1:
		l.role = untimed
	case l.seq != noSeq:
		l.role = miss
	}
	return l.role != message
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
	}
	if sent >= 1 && received <= sent {
		l.role, l.sent, l.received = summary, count(sent), count(received)
	}
	return l.role == summary
}

// isHeader looks for an address and a packet's size, after PING on Unix and before a colon on Windows.
func (l *pingLine) isHeader() bool {
	if !l.fromUnix() && !strings.HasSuffix(l.text, ":") && !strings.Contains(l.text, "] ") {
		return false
	}
	rest := address.ReplaceAllString(l.text, "")
	return rest != l.text && (l.fromUnix() || size.MatchString(rest))
}

func (l *pingLine) fromUnix() bool {
	return strings.HasPrefix(l.text, "PING ") || strings.HasPrefix(l.text, "PING6(")
}

// markedDuplicate looks for the end of (DUP!).
func (l *pingLine) markedDuplicate() bool { return strings.HasSuffix(l.text, "!)") }
