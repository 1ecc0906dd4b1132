package site

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"saucerhunt/labs/study/internal/store"
)

func (s *Site) offerWithdrawal(v visit) error {
	s.render(v, http.StatusOK, "withdraw", page[struct{}]{Heading: "Withdraw from the study?", KeepsDraft: true})
	return nil
}

func (s *Site) withdraw(v visit) error {
	if err := s.erase(v.Number); err != nil {
		return err
	}
	return toWithdrawn(v, v.request)
}

func (s *Site) erase(participant int) error {
	s.stopPlaying(participant)
	if err := s.Store.Withdraw(participant); err != nil {
		return err
	}
	s.mutex.Lock()
	delete(s.unsaved, participant)
	s.mutex.Unlock()
	s.News(fmt.Sprintf("Participant %d has withdrawn. Run export and analyze again, to take their data out of those folders too.", participant))
	return nil
}

// ifUnknown calls instead if the participant is unknown, as when someone who has just withdrawn reloads the page.
func ifUnknown(handle, instead handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		err := handle(w, r)
		if errors.Is(err, errUnknown) {
			return instead(w, r)
		}
		return err
	}
}

func toWithdrawn(w http.ResponseWriter, _ *http.Request) error { return redirect(w, "../../withdrawn") }

func (s *Site) withdrawn(w http.ResponseWriter, _ *http.Request) error {
	s.render(w, http.StatusOK, "withdrawn", page[struct{}]{Heading: "You have withdrawn"})
	return nil
}

func (s *Site) nothingToWithdraw(w http.ResponseWriter, _ *http.Request) error {
	s.render(w, http.StatusOK, "nobody", page[struct{}]{Heading: "Nothing to withdraw"})
	return nil
}

// askForCode shows the withdrawal form to someone who has their completion code, but not their link.
func (s *Site) askForCode(w http.ResponseWriter, _ *http.Request) error {
	s.renderCodeForm(w, http.StatusOK, "")
	return nil
}

func (s *Site) renderCodeForm(w http.ResponseWriter, status int, trouble string) {
	s.render(w, status, "code", page[string]{Heading: "Withdraw from the study?", Body: trouble})
}

func (s *Site) withdrawByCode(w http.ResponseWriter, r *http.Request) error {
	if err := parseForm(r); err != nil {
		return err
	}
	if !s.limits.starts.Allow(time.Now(), senderOf(r)) {
		return errTooFast
	}
	// A code is in base 32, which leaves out the digits that look like these letters.
	code := strings.NewReplacer("0", "O", "1", "I", "8", "B").Replace(strings.ToUpper(strings.TrimSpace(r.PostForm.Get("code"))))
	participant, err := s.Store.FindByCode(code)
	if errors.Is(err, store.ErrUnknown) {
		s.renderCodeForm(w, http.StatusUnprocessableEntity,
			"Nothing is stored under that code. If you have withdrawn, your data has been deleted. If you have not, check the code.")
		return nil
	}
	if err == nil {
		err = s.erase(participant.Number)
	}
	if err != nil {
		return err
	}
	return redirect(w, "withdrawn")
}
