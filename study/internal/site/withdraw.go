package site

import (
	"fmt"
	"net/http"
)

func (s *Site) offerWithdrawal(v visit) error {
	s.render(v, http.StatusOK, "withdraw", page[struct{}]{Heading: "Withdraw from the study?"})
	return nil
}

func (s *Site) withdraw(v visit) error {
	s.stopPlaying(v.Number)
	if err := s.Store.Withdraw(v.Number); err != nil {
		return err
	}
	s.mutex.Lock()
	delete(s.unsaved, v.Number)
	s.mutex.Unlock()
	s.News(fmt.Sprintf("Participant %d has withdrawn. Run export and analyze again, to take their data out of those folders too.", v.Number))
	return redirect(v, "../../withdrawn")
}

func (s *Site) withdrawn(w http.ResponseWriter, _ *http.Request) error {
	s.render(w, http.StatusOK, "withdrawn", page[struct{}]{Heading: "You have withdrawn"})
	return nil
}
