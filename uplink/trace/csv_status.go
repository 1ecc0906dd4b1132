package trace

import (
	"fmt"
	"regexp"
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
)

func statusKindOf(h datafile.Heading) statusKind {
	for _, names := range []struct {
		kind  statusKind
		words []string
	}{
		{ofLoss, []string{"lost", "loss", "dropped", "failed", "failure", "timeout", "timed"}},
		{ofError, []string{"error", "err"}},
		{ofSuccess, []string{"success", "successful", "succeeded", "ok", "up", "alive", "online", "reachable", "received", "rcvd", "replied", "answered", "connected"}},
		{inWords, []string{"status", "state", "result", "outcome"}},
	} {
		others := []string{"is", "was", "out", "ping", "icmp", "probe", "packet", "packets", "request", "reply", "response", "connection", "link", "code", "message", "msg", "pct", "percent"}
		if h.Unit == 0 && h.Has(names.words...) && h.Only(append(others, names.words...)...) {
			return names.kind
		}
	}
	return noStatus
}

// outcome reads a cell in a column of this kind.
func (k statusKind) outcome(cell string) outcome {
	plain := strings.ToLower(strings.TrimSuffix(cell, "%"))
	yes := plain == "true" || plain == "yes" || plain == "y" || k != inWords && listed.MatchString(plain) && decimal(plain) != 0
	no := plain == "false" || plain == "no" || plain == "n" || k != inWords && listed.MatchString(plain) && decimal(plain) == 0
	switch {
	case k == noStatus && noReply.MatchString(cell):
		return unanswered
	case k == noStatus, datafile.IsMissing(cell):
		return answered
	case k == ofLoss && yes && listed.MatchString(plain) && decimal(plain) != 100 && (decimal(plain) != 1 || plain != cell):
		return unknown // a share of several probes
	case yes && k >= ofLoss, no && k < ofLoss:
		return unanswered
	case yes, no:
		return answered
	case k == ofError && outcomeOf(cell) == unknown:
		return unanswered
	}
	return outcomeOf(cell)
}

// markFailures makes a loss of each row that another column calls one. Its time
// is then a filler, such as 0 or how long the tool waited.
func (s *sheet) markFailures() error {
	for column, h := range s.headings {
		if column == s.rtt || column == s.seq || h.Has("dns", "http", "download", "upload") {
			continue
		}
		if err := s.markFailuresIn(column, statusKindOf(h)); err != nil {
			return err
		}
	}
	return nil
}

func (s *sheet) markFailuresIn(column int, kind statusKind) error {
	rtts := s.trace.RTTs
	usual := s.usualStatus(column, kind)
	outcomes := map[string]outcome{}
	var failures []int
	for row, rtt := range rtts {
		cell := s.Cell(row, column)
		if rtt == Lost || kind == noStatus && (cell == "" || isDigit(rune(cell[0]))) {
			continue
		}
		o, seen := outcomes[cell]
		if !seen {
			if o = kind.outcome(cell); len(outcomes) < sampleRows {
				outcomes[cell] = o
			}
		}
		switch {
		case o == unanswered && rtt > 0 && kind == inWords && !noReply.MatchString(cell) && usual != "" && kind.outcome(usual) == unknown:
			return s.statusError(row, column, usual) // as a match's result is win or loss
		case o == unanswered, rtt == 0 && (lossWord.MatchString(cell) || o == unknown && kind == inWords && usual != "" && cell != usual):
			failures = append(failures, row)
		case o == unknown && kind == ofLoss && listed.MatchString(strings.TrimSuffix(cell, "%")):
			if s.headings[column].Has("loss", "lost") {
				s.notef("Each row counts as one probe, so the losses within a row that %s gives are not counted.", quoted(s.Header[column]))
			}
		case kind != ofLoss && usual != "" && !strings.EqualFold(cell, usual) && (o == unknown || kind.outcome(usual) == unknown):
			return s.statusError(row, column, usual)
		}
	}
	if len(failures) == len(rtts) && s.headings[column].Has("timeout") && listed.MatchString(s.Cell(0, column)) {
		return nil // a setting
	}
	for _, row := range failures {
		rtts[row] = Lost
		s.notef("The column %s marks some probes as lost, and their times are not used.", quoted(s.Header[column]))
	}
	return nil
}

// usualStatus returns the status of the first row that has one and seems to have a reply.
func (s *sheet) usualStatus(column int, kind statusKind) string {
	for row := 0; row < s.Len() && kind != noStatus; row++ {
		if cell := s.Cell(row, column); cell != "" && s.trace.RTTs[row] > 0 && kind.outcome(cell) != unanswered {
			return cell
		}
	}
	return ""
}

func (s *sheet) statusError(row, column int, usual string) error {
	return fmt.Errorf("line %d: %s has %s where other rows have %s, and one may mean a lost probe; keep one with %swhere, write ok or timeout, or rename the column",
		s.Line(row), quoted(s.Header[column]), quoted(s.Cell(row, column)), quoted(usual), s.Prefix)
}
