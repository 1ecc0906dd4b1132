package datafile

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Heading is what a column's name says.
type Heading struct {
	// Words are in lower case, and do not include the unit.
	Words []string
	// Unit is the unit of time that the name gives, or 0.
	Unit time.Duration
}

var (
	headingWord = regexp.MustCompile(`\p{Lu}{2,}\b|\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)
	bracketed   = regexp.MustCompile(`[(\[] *(?:in )?(\pL+)\.? *[)\]]`)
	country     = regexp.MustCompile(`(\PL|\p{Ll}|^)US(\PL|$)`)
	possessive  = regexp.MustCompile(`(\pL)['’][sS]\b`)
)

// HeadingOf splits a name into words. A unit in brackets comes first, then one
// at the end. Elsewhere s, us and second are ordinary words, and US always is,
// unless the whole name is in capitals.
func HeadingOf(name string) Heading {
	if name != strings.ToUpper(name) {
		name = country.ReplaceAllString(name, "$1 usa $2")
	}
	// RTTms and RTTMillis end their first word in capitals.
	spaced := strings.NewReplacer("_", " ", "RTTs ", " rtt ", "RTT", " rtt ").Replace(possessive.ReplaceAllString(name, "$1") + " ")
	words := strings.Fields(strings.ToLower(strings.Join(headingWord.FindAllString(spaced, -1), " ")))

	var candidates []string
	for _, match := range bracketed.FindAllStringSubmatch(name, -1) {
		candidates = append(candidates, strings.ToLower(match[1]))
	}
	last := true
	for _, word := range slices.Backward(words) {
		if last || word != "s" && word != "us" && word != "second" {
			candidates = append(candidates, word)
		}
		last = last && slices.Contains([]string{"avg", "average", "mean", "median", "min", "max"}, word)
	}
	for _, word := range candidates {
		if unit := TimeUnit(word); unit != 0 {
			return Heading{slices.DeleteFunc(words, func(w string) bool { return w == word }), unit}
		}
	}
	return Heading{Words: words}
}

// Has reports whether any of the words is in the heading.
func (h Heading) Has(words ...string) bool {
	return slices.ContainsFunc(h.Words, func(word string) bool { return slices.Contains(words, word) })
}

// Only reports whether the heading has no words but these.
func (h Heading) Only(words ...string) bool {
	return !slices.ContainsFunc(h.Words, func(word string) bool { return !slices.Contains(words, word) })
}

// TimeUnit returns the unit that a word in lower case names, or 0.
func TimeUnit(word string) time.Duration {
	switch word {
	case "s", "sec", "secs", "second", "seconds", "sekunden":
		return time.Second
	case "ms", "msec", "msecs", "milli", "millis", "millisec", "millisecond", "milliseconds", "millisekunden", "мс":
		return time.Millisecond
	case "us", "µs", "μs", "usec", "usecs", "µsec", "micro", "micros", "microsec", "microsecond", "microseconds":
		return time.Microsecond
	case "ns", "nsec", "nsecs", "nano", "nanos", "nanosec", "nanosecond", "nanoseconds":
		return time.Nanosecond
	}
	return 0
}

// isUnit reports whether a word in lower case may follow a number in its cell.
func isUnit(word string) bool {
	return TimeUnit(word) != 0 || slices.Contains([]string{
		"%", "min", "frame", "frames", "tick", "ticks", "fps", "hz", "px", "m", "cm", "mm", "pt", "pts", "point", "points", "hit", "hits", "kbps", "mbps",
	}, word)
}
