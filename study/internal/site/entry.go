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

	"saucerhunt/study/internal/store"
)

// cookie remembers a participant for when they follow the link again. With no path, it takes the site's own, whatever a proxy makes that.
func (s *Site) cookie(r *http.Request, token store.Token, life time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: "study-" + s.Store.ID[:8], Value: string(token), MaxAge: int(life / time.Second),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	}
}

// remembered returns the token of the browser's participant, or "".
func (s *Site) remembered(r *http.Request) (store.Token, error) {
	cookie, err := r.Cookie(s.cookie(r, "", 0).Name)
	if err == nil {
		_, err = s.Store.Find(store.Token(cookie.Value))
	}
	switch {
	case err == nil:
		return store.Token(cookie.Value), nil
	case errors.Is(err, http.ErrNoCookie), errors.Is(err, store.ErrUnknown):
		return "", nil
	}
	return "", err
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
	s.render(w, http.StatusOK, "welcome", page[welcome]{Heading: "Welcome", Body: welcome{s.plan.Study.Consent, rand.Text(), s.plan.Trials(), s.plan.Minutes()}})
	return nil
}

// start makes the token from the welcome page's nonce, so that sending its form twice makes one participant.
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
	mac.Write([]byte(nonce))
	token = store.Token(strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil)[:20])))
	_, unknown := s.Store.Find(token)
	participant, err := s.Store.Enrol(token, mathrand.Uint64())
	if errors.Is(err, store.ErrFull) {
		return errFull
	} else if err != nil {
		return err
	}
	if unknown != nil {
		s.News(fmt.Sprintf("Participant %d has started.", participant.Number))
	}
	http.SetCookie(w, s.cookie(r, token, 180*24*time.Hour))
	return redirect(w, pageOf(token))
}

// forget frees a shared computer for the next person.
func (s *Site) forget(w http.ResponseWriter, r *http.Request) error {
	http.SetCookie(w, s.cookie(r, "", -time.Second))
	return redirect(w, "./")
}
