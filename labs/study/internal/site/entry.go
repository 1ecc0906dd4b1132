package site

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"strings"
	"time"

	"saucerhunt/labs/study/internal/store"
)

// A cookie is the start of a cookie's name, which ends in the study's ID.
type cookie string

const (
	// participantCookie has the token of the browser's participant, for when they follow the link again.
	participantCookie cookie = "study-"
	// handoverCookie marks a browser that has gone from one person to another. Its value is new each time.
	handoverCookie cookie = "handover-"

	cookieLife = 180 * 24 * time.Hour
)

func (s *Site) nameOf(c cookie) string { return string(c) + s.Store.ID[:8] }

// setCookie gives no path, so the cookie takes the site's own, whatever a proxy makes that. A negative life removes it.
func (s *Site) setCookie(w http.ResponseWriter, r *http.Request, c cookie, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: s.nameOf(c), Value: value, MaxAge: int(life / time.Second),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	})
}

// cookie returns its value, or "".
func (s *Site) cookie(r *http.Request, c cookie) string {
	found, err := r.Cookie(s.nameOf(c))
	if err != nil {
		return ""
	}
	return found.Value
}

// remembered returns the token of the browser's participant, or "".
func (s *Site) remembered(r *http.Request) (store.Token, error) {
	token := store.Token(s.cookie(r, participantCookie))
	_, err := s.Store.Find(token)
	if errors.Is(err, store.ErrUnknown) {
		return "", nil
	}
	return token, err
}

func pageOf(token store.Token) string { return "p/" + string(token) + "/" }

type welcome struct {
	Consent, Nonce  string
	Trials, Minutes int
}

func (s *Site) welcome(w http.ResponseWriter, r *http.Request) error {
	switch token, err := s.remembered(r); {
	case err != nil:
		return err
	case token != "":
		return redirect(w, pageOf(token))
	}
	switch full, err := s.Store.Full(); {
	case err != nil:
		return err
	case full:
		s.sayFull(w)
		return nil
	}
	s.render(w, http.StatusOK, "welcome", page[welcome]{Heading: "Welcome", Body: welcome{s.plan.Study.Consent, rand.Text(), s.plan.Trials(), s.plan.Minutes()}})
	return nil
}

func (s *Site) sayFull(w http.ResponseWriter) {
	s.render(w, http.StatusForbidden, "full", page[struct{}]{Heading: "The study is full"})
}

// start makes the token from the welcome page's nonce, so that sending its form twice makes one participant.
// The handover goes into it too, so that the last person's welcome page does not lead to their token.
func (s *Site) start(w http.ResponseWriter, r *http.Request) error {
	if err := parseForm(r); err != nil {
		return err
	}
	token, err := s.remembered(r)
	nonce := r.PostForm.Get("nonce")
	switch {
	case err != nil:
		return err
	case token != "":
		return redirect(w, pageOf(token))
	case len(nonce) != len(rand.Text()):
		return errBadForm
	case !s.limits.starts.Allow(time.Now(), senderOf(r)):
		return errTooFast
	}
	mac := hmac.New(sha256.New, []byte(s.Store.Secret))
	mac.Write([]byte(nonce + s.cookie(r, handoverCookie)))
	token = store.Token(strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil)[:20])))
	_, err = s.Store.Find(token)
	isNew := err != nil
	participant, err := s.Store.Enrol(token, mathrand.Uint64())
	if errors.Is(err, store.ErrFull) {
		s.sayFull(w)
		return nil
	} else if err != nil {
		return err
	}
	if isNew {
		s.News(fmt.Sprintf("Participant %d has started.", participant.Number))
	}
	s.setCookie(w, r, participantCookie, string(token), cookieLife)
	return redirect(w, pageOf(token))
}
