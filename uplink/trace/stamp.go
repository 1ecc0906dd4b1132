package trace

import (
	"cmp"
	"regexp"
	"strings"
	"time"
)

const day = 24 * time.Hour

var (
	// Seconds or milliseconds, as ping -D and date +%s write them.
	countStamp = regexp.MustCompile(`^(?:\[ *(\d{1,10}(?:[.,]\d+)?|[12]\d{12})\]|(\d{10}(?:[.,]\d+)?|[12]\d{12})\b)[\s:|>,;-]*`)
	// A time of day after any date, and before any zone and year. It is no part of an IPv6 address.
	clockStamp = regexp.MustCompile(`^(?:[^=<]{0,48}?(?:[^\w:]|\dT|_))??\d\d?:\d\d:\d\d(?:[.,]\d+)?` +
		`(?: ?(?i:[ap]\.?m\.?))?(?:Z| ?[+-]\d\d:?\d\d)?(?:(?: [A-Z]{2,5}| [+-]\d\d)? (?:19|20)\d\d\b)?(?:$|:?[\]\s|>,;-][\]\s:|>,;-]*|:$)`)
	// The same after a line's own words.
	lastStamp = regexp.MustCompile(`(?: at| @| -)?[ \t]+\[?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T,]+)?\d\d?:\d\d:\d\d(?:[.,]\d+)?(?: ?[AP]M|Z)?\]?$`)
	timeOfDay = regexp.MustCompile(`^(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?)|([.,]\d+))?(?:\PL?([apAP])\.?[mM]\b)?`)
	monthName = regexp.MustCompile(`(?i)(?:\b(\d\d?)\.?[ -])?\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: +(\d\d?)\b)?`)
	fullYear  = regexp.MustCompile(`\b20\d\d\b`)
	// A date and a time with no colons, as in a file's name.
	packed      = regexp.MustCompile(`^(20\d\d)[-.]?([01]\d)[-.]?([0-3]\d)[ _T-]?([0-2]\d)[-.]?([0-5]\d)[-.]?([0-5]\d(?:\.\d+)?)Z?$`)
	numericDate = regexp.MustCompile(`(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})`)
)

// A stamp is when a line was written. The zero stamp is none.
type stamp struct {
	at time.Duration
	// swapped is how many days later it is if its date's day and month are the other way round.
	swapped int32
	kind    stampKind
	// fine means that it has a fraction of a second.
	fine bool
}

type stampKind uint8

const (
	noStamp stampKind = iota
	counted           // from some fixed moment
	onDial            // only the time of day, perhaps on a 12-hour clock
)

// cutStamp splits off the timestamp that a line starts or ends with, if any.
func cutStamp(line string) (stamp, string) {
	if m := countStamp.FindStringSubmatch(line); m != nil {
		count := decimal(m[1] + m[2])
		s := stampAt(count, unixUnit(count))
		s.fine = s.at%time.Second != 0
		return s, line[len(m[0]):]
	}
	if strings.Count(line, ":") < 2 {
		return stamp{}, line
	}
	if at := lastStamp.FindStringIndex(line); at != nil && (!isStamp(line) || knownFailure.MatchString(line) || failed.MatchString(line)) {
		return stampOf(line[at[0]:]), line[:at[0]]
	}
	if prefix := clockStamp.FindString(line); prefix != "" {
		return stampOf(prefix), line[len(prefix):]
	}
	return stamp{}, line
}

// stampOf reads a time of day, a date in figures or in English, or both. Other words are passed over.
func stampOf(text string) stamp {
	var s stamp
	if !strings.Contains(text, ":") {
		text = packed.ReplaceAllString(text, "$1-$2-$3 $4:$5:$6")
	}
	date := text
	if colon := strings.IndexByte(text, ':'); colon > 0 {
		date = strings.TrimRightFunc(text[:colon], isDigit)
		m := timeOfDay.FindStringSubmatch(text[len(date):])
		if m == nil {
			return stamp{}
		}
		hours, minutes, seconds := decimal(m[1]), decimal(m[2]), decimal(m[3])
		switch {
		case m[4] != "": // a spreadsheet's 12:34.5
			hours, minutes, seconds = 0, hours, decimal(m[2]+m[4])
		case m[5] != "":
			hours = float64(int(hours) % 12)
			if strings.EqualFold(m[5], "p") {
				hours += 12
			}
		}
		s = stampAt((hours*60+minutes)*60+seconds, time.Second)
		s.kind, s.fine = onDial, s.at%time.Second != 0
	}
	if m := numericDate.FindStringSubmatch(date); m != nil {
		a, b, c := int(decimal(m[1])), int(decimal(m[2])), int(decimal(m[3]))
		days, swapped := daysTo(c, b, a), daysTo(c, a, b)
		if len(m[1]) > 2 {
			days, swapped = daysTo(a, b, c), daysTo(a, b, c)
		}
		s.at, s.swapped, s.kind = s.at+time.Duration(days)*day, int32(swapped-days), counted
	} else if m := monthName.FindStringSubmatch(date); m != nil && m[1]+m[3] != "" {
		month := strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", strings.ToLower(m[2]))/3 + 1
		days := daysTo(int(decimal(fullYear.FindString(text))), month, int(decimal(cmp.Or(m[1], m[3]))))
		s.at, s.kind = s.at+time.Duration(days)*day, counted
	}
	return s
}

// daysTo counts the days to a date, within its century.
func daysTo(year, month, dayOfMonth int) int64 {
	return time.Date(2000+year%100, time.Month(month), dayOfMonth, 0, 0, 0, 0, time.UTC).Unix() / int64(day/time.Second)
}

// stampAt returns no stamp for a count that is negative, NaN or beyond 190 years.
func stampAt(count float64, unit time.Duration) stamp {
	const latest = 6e18
	if nanos := count * float64(unit); nanos >= 0 && nanos < latest {
		return stamp{at: time.Duration(nanos), kind: counted}
	}
	return stamp{}
}

// unixUnit is the largest unit up to a second that makes a date of Unix time.
func unixUnit(count float64) time.Duration {
	unit := time.Second
	for unit > time.Nanosecond && stampAt(count, unit).kind == noStamp {
		unit /= 1000
	}
	return unit
}

// since returns the time from an earlier stamp, if the two can be compared. Of
// the readings that they allow, it takes the one that brings them closest.
func (s stamp) since(earlier stamp) (passed time.Duration, known bool) {
	if s.kind == noStamp || s.kind != earlier.kind {
		return 0, false
	}
	passed = s.at - earlier.at
	if s.kind == onDial {
		// The shorter way round is right at noon and midnight on either kind of clock.
		return passed - passed.Round(day/2), true
	}
	if other := passed + time.Duration(s.swapped-earlier.swapped)*day; other.Abs() < passed.Abs() {
		return other, true
	}
	return passed, true
}
