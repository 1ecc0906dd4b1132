package trace

import (
	"regexp"
	"slices"
	"strings"

	"saucerhunt/internal/datafile"
)

// An outcome is what a cell says of its row's probe.
type outcome int

const (
	unknown outcome = iota
	answered
	unanswered
)

var (
	// noReply is sure in any column, and lossWord in that of the round trips or of a status.
	noReply    = regexp.MustCompile(`(?i)^(?:(?:request|connection|ping)[ _-]?)?timed?[ _-]?out\.?$|^no[ _-]?(?:reply|answer|response)$|unreachable\.?$`)
	lossWord   = regexp.MustCompile(`(?i)^(?:(?:packet[ _-]?)?(?:lost|loss)|drop(?:ped)?|(?:general )?fail(?:ed|ure)?\.?|err(?:or)?|down|dead|offline|nok|ttl[ _]?expired.*)$`)
	winWord    = regexp.MustCompile(`(?i)^(?:win|won|victory)$`)
	answerWord = regexp.MustCompile(`(?i)^(?:ok|okay|success(?:ful)?|succeeded|up|alive|online|reachable|reply|replied|received|answered|connected|pass(?:ed)?|good|normal|slow|high|late|dup|duplicate)$`)
)

func meansLost(cell string) bool {
	return datafile.IsMissing(cell) || cell == "*" || strings.EqualFold(cell, "inf") || outcomeOf(cell) == unanswered
}

func outcomeOf(cell string) outcome {
	switch {
	case noReply.MatchString(cell), lossWord.MatchString(cell):
		return unanswered
	case answerWord.MatchString(cell):
		return answered
	}
	return unknown
}

// A statusKind is how a column tells of failures.
type statusKind int

const (
	noStatus  statusKind = iota
	inWords              // such as ok and timeout, or a code
	ofSuccess            // yes means a reply
	ofLoss               // yes means none
	ofError              // any text means none
)

// statusKindOf goes by a column's name.
func (s *sheet) statusKindOf(column int) statusKind {
	h := s.headings[column]
	named := func(words ...string) bool {
		return h.Has(words...) && h.Only(append(words, "is", "was", "out", "ping", "icmp", "probe", "packet", "packets",
			"request", "reply", "response", "connection", "link", "code", "message", "msg", "pct", "percent", "rate", "ratio", "fraction")...)
	}
	switch {
	case h.Unit != 0:
	case named("lost", "loss", "dropped", "failed", "failure", "timeout", "timed"):
		return ofLoss
	case named("error", "err"):
		return ofError
	case named("success", "successful", "succeeded", "ok", "up", "alive", "online", "reachable", "received", "rcvd", "replied", "answered", "connected", "valid"):
		return ofSuccess
	case named("status", "exit", "rc", "returncode", "exitcode"):
		return inWords
	case named("status", "state", "result", "outcome"): // which may be a match's
		values := s.valuesIn(column)
		known := func(v string) bool { return isWhole(v) || inWords.outcome(v) != unknown }
		if slices.ContainsFunc(values, known) && !slices.ContainsFunc(values, winWord.MatchString) {
			return inWords
		}
	}
	return noStatus
}

// outcome reads a cell in a column of this kind, without regard to the others.
func (k statusKind) outcome(cell string) outcome {
	if k == noStatus {
		if cell != "" && !isDigit(rune(cell[0])) && noReply.MatchString(cell) {
			return unanswered
		}
		return answered
	}
	plain := strings.ToLower(strings.TrimSuffix(cell, "%"))
	number := k != inWords && listed.MatchString(plain)
	yes := plain == "true" || plain == "yes" || plain == "y" || number && decimal(plain) != 0
	no := plain == "false" || plain == "no" || plain == "n" || number && decimal(plain) == 0
	yesIsLoss := k == ofLoss || k == ofError
	switch {
	case datafile.IsMissing(cell):
		return answered
	case k == ofLoss && number && yes: // a flag, or a count or a share of several probes
		return unknown
	case yes && yesIsLoss, no && !yesIsLoss:
		return unanswered
	case yes, no:
		return answered
	case k == ofError && outcomeOf(cell) == unknown:
		return unanswered
	}
	return outcomeOf(cell)
}

// outcomesIn returns what each cell of a column means. A status that is not known is a failure if it stands
// only beside fillers. It is a reply if it is the usual one, and no status that is known to mean one is there.
func (s *sheet) outcomesIn(column int) func(cell string) outcome {
	kind, meanings := s.kinds[column], map[string]outcome{}
	meaning := func(cell string) outcome {
		o, seen := meanings[cell]
		if !seen {
			o = kind.outcome(cell)
			if len(meanings) < mostValues {
				meanings[cell] = o
			}
		}
		return o
	}
	if kind == noStatus {
		return meaning
	}
	timeout, likely := timeoutIn(s.trace.RTTs)
	timed := map[string]int{} // how many real times each status has
	usual, known := "", false
	for row, rtt := range s.trace.RTTs {
		filler := rtt <= 0 || rtt >= timeout && (likely || kind == ofLoss)
		if cell := strings.ToLower(s.Cell(row, column)); !filler && meaning(cell) != unanswered && cell != "" {
			timed[cell]++
			if timed[cell] > timed[usual] {
				usual = cell
			}
			known = known || meaning(cell) == answered
		}
	}
	countsLosses := kind == ofLoss && !s.headings[column].Has("timeout") // which may be a setting
	return func(cell string) outcome {
		cell = strings.ToLower(cell)
		switch o := meaning(cell); {
		case o != unknown:
			return o
		case timed[cell] == 0 && (len(timed) > 0 || kind == ofLoss):
			return unanswered
		case len(timed) == 0, !known && cell == usual && !countsLosses:
			return answered
		}
		return unknown
	}
}
