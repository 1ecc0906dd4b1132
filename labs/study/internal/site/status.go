package site

import (
	"crypto/subtle"
	"fmt"
	"net/http"

	"saucerhunt/labs/study/internal/store"
)

type status struct {
	Summary, Rules  string
	Participants    []store.Record
	Missed, Broken  []excludedAttempt
	Trials, Unsaved int
}

// An excludedAttempt is an attempt that does not count, with the reason.
type excludedAttempt struct {
	Participant, Trial, Attempt int
	Condition, What             string
}

func (s *Site) status(w http.ResponseWriter, r *http.Request) error {
	if subtle.ConstantTimeCompare([]byte(r.PathValue("token")), []byte(s.Store.StatusToken)) != 1 {
		return errNoPage
	}
	data, err := s.Store.Data(store.WithoutLogs)
	if err != nil {
		return err
	}
	body := status{Rules: data.RulesNote(false), Participants: data.Records, Trials: s.plan.Trials()}
	for _, record := range data.Records {
		for _, attempt := range record.Attempts {
			row := func(what string) excludedAttempt {
				return excludedAttempt{record.Number, attempt.Trial, attempt.Number, s.plan.Conditions[attempt.Condition].Name, what}
			}
			switch exclusion, excluded := s.plan.Judge(attempt.Condition, attempt.Measured); {
			case s.underWay(record, attempt):
			case !attempt.Finished():
				body.Broken = append(body.Broken, row(attempt.Ending))
			case excluded:
				body.Missed = append(body.Missed, row(exclusion.Detail))
			}
		}
	}
	s.mutex.Lock()
	body.Unsaved = len(s.unsaved)
	body.Summary = fmt.Sprintf("Started: %d. Finished: %d. Playing now: %d. Withdrawn, and deleted: %d.",
		len(data.Records), data.Finished(), len(s.playing), data.Withdrawn)
	s.mutex.Unlock()
	s.render(w, http.StatusOK, "status", page[status]{Heading: "Status", Wide: true, Body: body})
	return nil
}

func (s *Site) underWay(record store.Record, attempt store.Attempt) bool {
	p := s.playingOf(record.Number)
	return p != nil && record.Steps[p.id.Step] == attempt.Step && p.id.Attempt == attempt.Number
}
