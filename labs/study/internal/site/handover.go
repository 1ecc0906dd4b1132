package site

import (
	"crypto/rand"
	"net/http"
	"strings"
	"time"

	"saucerhunt/labs/study/internal/store"
)

// offerHandover asks for confirmation, since someone who has not finished has no code by which to withdraw later.
func (s *Site) offerHandover(v visit) error {
	s.render(v, http.StatusOK, "hand-over", page[struct{}]{Heading: "Start as someone else?", KeepsDraft: true})
	return nil
}

// forget frees a shared computer for the next person. Its history holds the last person's address,
// so from now on this browser opens only the pages of the participant in its cookie. Other browsers are as they were.
func (s *Site) forget(w http.ResponseWriter, r *http.Request) error {
	const longestAllowed = 400 * 24 * time.Hour // by browsers
	s.setCookie(w, r, participantCookie, "", -time.Second)
	s.setCookie(w, r, handoverCookie, rand.Text(), longestAllowed)
	return redirect(w, "./")
}

func (s *Site) belongsToLastPerson(r *http.Request, token store.Token) bool {
	return s.cookie(r, handoverCookie) != "" && s.cookie(r, participantCookie) != string(token)
}

// turnAway redirects, so that the address bar does not show the token.
func turnAway(w http.ResponseWriter, r *http.Request) error {
	if fromGame(r) {
		return errStale
	}
	return redirect(w, strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)+"handed-over")
}

func (s *Site) handedOver(w http.ResponseWriter, _ *http.Request) error {
	s.render(w, http.StatusOK, "handed-over", page[struct{}]{Heading: "That page is closed"})
	return nil
}
