package trace

import (
	"fmt"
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
	inWords              // such as ok and timeout
	ofSuccess            // yes means a reply
	ofLoss               // yes means none
	ofError              // any text means none
	ofLosses             // how many of several probes were lost
)

// statusKindOf goes by a column's name, and then by all its values.
func (s *sheet) statusKindOf(column int) statusKind {
	h := s.headings[column]
	named := func(words ...string) bool {
		return h.Has(words...) && h.Only(append(words, "is", "was", "out", "ping", "icmp", "probe", "packet", "packets", "request", "reply", "response", "connection", "link", "code", "message", "msg", "pct", "percent")...)
	}
	switch {
	case h.Unit != 0, s.ignored[column]:
	case named("lost", "loss", "dropped", "failed", "failure", "timeout", "timed"):
		if s.countsLosses(column) {
			return ofLosses
		}
		return ofLoss
	case named("error", "err"):
		return ofError
	case named("success", "successful", "succeeded", "ok", "up", "alive", "online", "reachable", "received", "rcvd", "replied", "answered", "connected"):
		return ofSuccess
	case named("status"):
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

// countsLosses tells a share, a count of a row's several probes or a running count from a flag.
func (s *sheet) countsLosses(column int) bool {
	values := s.valuesIn(column)
	if slices.ContainsFunc(values, func(v string) bool { return !listed.MatchString(strings.TrimSuffix(v, "%")) }) {
		return false
	}
	// A running count of one loss is 1 from that loss on.
	running, counted := true, false
	for row := range s.Len() {
		one := decimal(s.Cell(row, column)) == 1
		running = running && (one == counted || one && s.isUntimed(row))
		counted = counted || one
	}
	const mostSent = 1e6 // more is a clock
	sent := slices.IndexFunc(s.headings, func(h datafile.Heading) bool { return h.Has("sent", "snt", "transmitted") })
	several := sent >= 0 && decimal(s.firstCell(sent)) > 1 && decimal(s.firstCell(sent)) < mostSent
	return running && counted || several || s.inPercent(column) || s.headings[s.rtt].Has("avg", "average", "mean", "median") ||
		slices.ContainsFunc(values, func(v string) bool { return decimal(v) != 0 && decimal(v) != 1 })
}

// isUntimed reports whether a row's round trip is a loss or 0.
func (s *sheet) isUntimed(row int) bool {
	cell := s.Cell(row, s.rtt)
	return strings.HasPrefix(cell, "-") || !strings.ContainsAny(cell, "123456789")
}

func (s *sheet) inPercent(column int) bool {
	return s.headings[column].Has("pct", "percent") || strings.Contains(s.Header[column]+s.firstCell(column), "%")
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
	number := k > inWords && listed.MatchString(plain)
	yes := plain == "true" || plain == "yes" || plain == "y" || number && decimal(plain) != 0
	no := plain == "false" || plain == "no" || plain == "n" || number && decimal(plain) == 0
	switch {
	case datafile.IsMissing(cell):
		return answered
	case yes && number && k != ofSuccess && k != ofError:
		return unknown
	case yes && k >= ofLoss, no && k < ofLoss:
		return unanswered
	case yes, no:
		return answered
	case k == ofError && outcomeOf(cell) == unknown:
		return unanswered
	}
	return outcomeOf(cell)
}

// judge returns what each cell in a column means. A status that is not known is a
// failure if only fillers have it, and a reply if most real times do and no known one is there.
func (s *sheet) judge(column int, kind statusKind) func(cell string) outcome {
	meanings := map[string]outcome{}
	meaning := func(cell string) outcome {
		o, seen := meanings[cell]
		if !seen {
			if o = kind.outcome(cell); len(meanings) < mostValues {
				meanings[cell] = o
			}
		}
		return o
	}
	if kind == noStatus {
		return meaning
	}
	fill, percent := fillersOf(s.trace.RTTs), s.inPercent(column)
	timed := map[string]int{} // how many real times each status has, unless it is a failure
	usual, known := "", false
	for row, rtt := range s.trace.RTTs {
		filler := rtt <= 0 || fill.isWait(rtt) && (fill.repeated || kind >= ofLoss)
		if cell := strings.ToLower(s.Cell(row, column)); !filler && meaning(cell) != unanswered && cell != "" {
			if timed[cell]++; timed[cell] > timed[usual] {
				usual = cell
			}
			known = known || meaning(cell) == answered
		}
	}
	return func(cell string) outcome {
		cell = strings.ToLower(cell)
		switch o := meaning(cell); {
		case o != unknown:
			return o
		case kind == ofLosses && decimal(strings.TrimSuffix(cell, "%")) == 100 && (percent || timed[cell] == 0):
			return unanswered
		case kind == ofLosses:
		case timed[cell] == 0 && (len(timed) > 0 || kind == ofLoss):
			return unanswered
		case len(timed) == 0, !known && cell == usual && (kind != ofLoss || s.headings[column].Has("timeout")): // which may be a setting
			return answered
		}
		return unknown
	}
}

// markFailures makes a loss of each row that the user or another column calls one.
func (s *sheet) markFailures() error {
	ownLosses := slices.Contains(s.trace.RTTs, Lost)
	for _, c := range s.conditions {
		if value, declared := strings.CutSuffix(c.value, lostSuffix); declared {
			column, _ := s.columnCalled(c.column) // keepWanted has found it
			s.markDeclared(column, value)
		}
	}
	for column, h := range s.others {
		if h.Has("dns", "http", "download", "upload") {
			continue
		}
		kind := s.statusKindOf(column)
		outcome := s.judge(column, kind)
		var failures []int
		for row, rtt := range s.trace.RTTs {
			switch cell := s.Cell(row, column); {
			case rtt == Lost:
			case outcome(cell) == unanswered, rtt == 0 && lossWord.MatchString(cell):
				failures = append(failures, row)
			case outcome(cell) == answered:
			case kind != ofLosses:
				return s.doubtError(row, column, quoted(s.Header[column])+" has "+quoted(cell))
			case h.Has("loss", "lost"):
				s.notef("Each row counts as one probe, so any further losses that %s gives are not counted.", quoted(s.Header[column]))
			}
		}
		s.markLost(column, failures)
	}
	return s.checkFillers(ownLosses)
}

// markDeclared makes losses of the rows with a value. A round trip above 0 stands for longer ones too.
func (s *sheet) markDeclared(column int, value string) {
	var rows []int
	wait := longestRTT + 1
	for row, rtt := range s.trace.RTTs {
		if column == s.rtt && rtt > 0 && s.has(row, column, value) {
			wait = rtt
		}
	}
	for row, rtt := range s.trace.RTTs {
		if rtt >= wait || s.has(row, column, value) {
			rows = append(rows, row)
		}
	}
	s.markLost(column, rows)
}

func (s *sheet) markLost(column int, rows []int) {
	for _, row := range rows {
		s.trace.RTTs[row] = Lost
	}
	if len(rows) > 0 {
		s.notef("The column %s marks some probes as lost, and their times are not used.", quoted(s.nameOf(column)))
	}
}

// doubtError asks the user whether a cell marks a loss.
func (s *sheet) doubtError(row, column int, what string) error {
	name := s.nameOf(column)
	return fmt.Errorf("line %d: %s, which may mean a lost probe; give %swhere %s if it does, or %s if not",
		s.Line(row), what, s.Prefix, conditionText(name, s.Cell(row, column)+lostSuffix), conditionText(name, anyValue))
}
