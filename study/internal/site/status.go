package site

import (
	"crypto/subtle"
	"fmt"
	"html/template"
	"net/http"
	"strconv"

	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/table"
	"saucerhunt/study/internal/store"
)

type status struct {
	Summary                      string
	Participants, Missed, Broken template.HTML
	Unsaved                      int
}

func (s *Site) status(w http.ResponseWriter, r *http.Request) error {
	if subtle.ConstantTimeCompare([]byte(r.PathValue("token")), []byte(s.Store.StatusToken)) != 1 {
		return errNoPage
	}
	data, err := s.Store.Data(store.WithoutLogs)
	if err != nil {
		return err
	}
	var missed, broken []troubled
	for _, record := range data.Records {
		for _, attempt := range record.Attempts {
			switch miss, isMissed := s.plan.Judge(attempt.Condition, attempt.Measured); {
			case s.underWay(record, attempt):
			case !attempt.Finished():
				broken = append(broken, troubled{record.Number, attempt, attempt.Ending})
			case isMissed:
				missed = append(missed, troubled{record.Number, attempt, miss.Detail})
			}
		}
	}
	s.mutex.Lock()
	body := status{Unsaved: len(s.unsaved)}
	body.Summary = fmt.Sprintf("Started: %d. Finished: %d. Playing now: %d. Withdrawn, and deleted: %d.", len(data.Records), data.Finished(), len(s.playing), data.Withdrawn)
	s.mutex.Unlock()
	body.Participants, body.Missed, body.Broken = htmlOf(s.participantsTable(data.Records)), htmlOf(s.troublesTable(missed)), htmlOf(s.troublesTable(broken))
	s.render(w, http.StatusOK, "status", page[status]{Heading: "Status", Wide: true, Body: body})
	return nil
}

func (s *Site) underWay(record store.Record, attempt store.Attempt) bool {
	p := s.playingOf(record.Number)
	return p != nil && record.Steps[p.id.Step] == attempt.Step && p.id.Attempt == attempt.Number
}

func htmlOf(t table.Table) template.HTML {
	if len(t[0].Cells) == 0 {
		return "<p>None.</p>"
	}
	html, _ := table.Page{t}.HTML() // only laying out text can fail
	return html
}

func (s *Site) participantsTable(records []store.Record) table.Table {
	const minute = "2006-01-02 15:04"
	return table.Table{
		present.ColumnOf("Participant", records, func(r store.Record) string { return strconv.Itoa(r.Number) }),
		present.WordsOf("Started, UTC", records, func(r store.Record) string { return r.Started.Format(minute) }),
		present.WordsOf("Last step, UTC", records, func(r store.Record) string { return r.Active.Format(minute) }),
		present.ColumnOf("Trials done", records, func(r store.Record) string { return fmt.Sprintf("%d of %d", r.TrialsDone(), s.plan.Trials()) }),
		present.WordsOf("Finished, with code", records, func(r store.Record) string { return prose.Either(r.Finished(), r.Code, "not yet") }),
	}
}

type troubled struct {
	participant int
	store.Attempt
	what string
}

func (s *Site) troublesTable(rows []troubled) table.Table {
	return table.Table{
		present.ColumnOf("Participant", rows, func(t troubled) string { return strconv.Itoa(t.participant) }),
		present.ColumnOf("Trial", rows, func(t troubled) string { return strconv.Itoa(t.Trial) }),
		present.ColumnOf("Attempt", rows, func(t troubled) string { return strconv.Itoa(t.Number) }),
		present.WordsOf("Condition", rows, func(t troubled) string { return s.plan.Conditions[t.Condition].Name }),
		present.WordsOf("What happened", rows, func(t troubled) string { return t.what }),
	}
}
