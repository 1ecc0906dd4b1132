package site

import (
	"errors"
	"net/http"
	"strings"

	"saucerhunt/labs/study/internal/store"
)

// A problem is an error for a participant to read.
type problem struct {
	status        int
	Heading, Text string
	// Temporary means that trying again may help.
	Temporary bool
}

func (p problem) Error() string { return p.Text }

var (
	errNoPage    = problem{http.StatusNotFound, "No such page", "Check the link that you were sent.", false}
	errUnknown   = problem{http.StatusNotFound, "No such participant", "This link belongs to nobody. If you withdrew, your data has been deleted.", false}
	errCrossSite = problem{http.StatusForbidden, "That form came from another site", "Open the link that you were sent, and go on from there.", false}
	errBadForm   = problem{http.StatusBadRequest, "That form could not be read", "Go back, reload the page, and send it again.", false}
	errTooLarge  = problem{http.StatusRequestEntityTooLarge, "That was too long", "Nothing was saved. Go back, shorten what you wrote, and send it again.", false}
	errStale     = problem{http.StatusConflict, "That attempt is over", "This attempt at the trial has been used.", false}
	errTooFast   = problem{http.StatusTooManyRequests, "Too many requests", "The server has had too many requests from you. Wait a little.", true}
	errClosing   = problem{http.StatusServiceUnavailable, "The server is stopping", "The server is stopping. What you have done so far is saved.", true}
)

// problemOf turns an error into what the participant sees. If it is the server's fault, it warns the researcher too.
func (s *Site) problemOf(err error) problem {
	if p, ok := errors.AsType[problem](err); ok {
		return p
	}
	s.Warn("a participant was shown an error: " + err.Error())
	p := problem{http.StatusServiceUnavailable, "That was not saved", "The server could not use its database", true}
	if errors.Is(err, store.ErrDisk) {
		p.status, p.Text = http.StatusInsufficientStorage, "The server's disk is full or has failed"
	}
	p.Text += ", so what you just did is not saved yet. All that came before is safe. Please tell the researcher."
	return p
}

// refuse shows a problem as a page, or in plain text if the request came from the game.
func (s *Site) refuse(w http.ResponseWriter, r *http.Request, p problem) {
	if p.Temporary {
		w.Header().Set("Retry-After", "10")
	}
	if fromGame(r) {
		http.Error(w, p.Text, p.status)
		return
	}
	s.render(w, p.status, "problem", page[problem]{Heading: p.Heading, KeepsDraft: p != errUnknown, Body: p})
}

func fromGame(r *http.Request) bool {
	return r.Method == http.MethodPost && strings.Contains(r.Pattern, "/play/")
}

func parseForm(r *http.Request) error {
	switch err := r.ParseForm(); {
	case errors.As(err, new(*http.MaxBytesError)):
		return errTooLarge
	case err != nil:
		return errBadForm
	}
	return nil
}
