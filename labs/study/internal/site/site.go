// Package site is a study's web site: the participants' pages, their games, and the status page.
//
// Every link and redirect is relative, so that a proxy can put the site under any path.
package site

import (
	"errors"
	"net/http"
	"sync"
	"time"

	"saucerhunt/internal/numeric"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/study/internal/design"
	"saucerhunt/labs/study/internal/store"
)

// Options says what a Site serves, and holds its callbacks.
type Options struct {
	Store *store.Store
	// Games has one for each of the plan's conditions.
	Games []netplay.Game
	// Client serves the browser client's files.
	Client http.Handler
	// News is told of progress, and Warn of trouble. Neither may block.
	News, Warn func(string)
}

// A Site is an http.Handler. Follow New with Close.
type Site struct {
	Options
	http.Handler
	plan   design.Plan
	menus  []netplay.Menu
	games  *server.Server
	pages  pages
	limits limits
	// securityPolicy is the Content-Security-Policy header of every page.
	securityPolicy string

	mutex  sync.Mutex
	closed bool
	// playing and unsaved are by participant.
	playing map[int]*activeGame
	unsaved map[int]*result
	work    sync.WaitGroup
}

// New returns the site of a study.
func New(options Options) *Site {
	plan := options.Store.Plan
	s := &Site{
		Options: options, plan: plan, games: server.New(server.Options{MaxStall: numeric.FromMillis(plan.Analysis.MaxStallMS)}),
		pages: parsePages(), limits: newLimits(), securityPolicy: contentSecurityPolicy(),
		playing: map[int]*activeGame{}, unsaved: map[int]*result{},
	}
	for _, g := range options.Games {
		s.menus = append(s.menus, netplay.NewMenu(g))
	}
	mux := http.NewServeMux()
	for pattern, handle := range map[string]handler{
		"GET /{$}":            s.welcome,
		"POST /start":         s.start,
		"POST /forget":        s.forget,
		"GET /handed-over":    s.handedOver,
		"GET /withdraw":       s.askForCode,
		"POST /withdraw":      s.withdrawByCode,
		"GET /withdrawn":      s.withdrawn,
		"GET /status/{token}": s.status,
		"GET /p/{token}":      s.visiting(func(v visit) error { return redirect(v, string(v.token)+"/") }),

		"GET /p/{token}/{$}":       s.visiting(s.present),
		"POST /p/{token}/{$}":      s.visiting(s.answer),
		"GET /p/{token}/hand-over": s.visiting(s.offerHandover),
		"GET /p/{token}/withdraw":  ifUnknown(s.visiting(s.offerWithdrawal), s.nothingToWithdraw),
		"POST /p/{token}/withdraw": ifUnknown(s.visiting(s.withdraw), toWithdrawn),

		"GET /p/{token}/play/{$}":                      s.visiting(s.gamePage),
		"GET /p/{token}/play/{file}":                   s.visiting(s.gameFile),
		"POST /p/{token}/play/" + webclient.BeginPath:  s.visiting(s.begin),
		"GET /p/{token}/play/" + netplay.SocketPath:    s.visiting(s.play),
		"POST /p/{token}/play/" + webclient.FramesPath: s.visiting(s.saveFrames),
		"POST /p/{token}/play/" + webclient.EndPath:    s.visiting(s.end),

		"/": func(http.ResponseWriter, *http.Request) error { return errNoPage },
	} {
		mux.Handle(pattern, s.guarded(handle))
	}
	s.Handler = mux
	return s
}

// Close ends the games, which are kept as broken attempts. It returns an error if a finished trial could not be saved.
func (s *Site) Close() error {
	s.mutex.Lock()
	s.closed = true
	s.mutex.Unlock()
	s.games.Close()
	s.work.Wait()
	return s.saveAll()
}

// A handler has written nothing if it returns an error.
type handler func(http.ResponseWriter, *http.Request) error

// guarded wraps a handler in what every request needs: headers, rate limits, the cross-site check and error pages.
func (s *Site) guarded(handle handler) http.HandlerFunc {
	crossSite := http.NewCrossOriginProtection()
	return func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Robots-Tag", "noindex")
		var err error
		switch {
		case !s.limits.requests.Allow(time.Now(), senderOf(r)):
			err = errTooFast
		case crossSite.Check(r) != nil:
			err = errCrossSite
		case !s.enter():
			err = errClosing
		default:
			defer s.work.Done()
			r.Body = http.MaxBytesReader(w, r.Body, bodyLimit(s.plan))
			err = handle(w, r)
		}
		if err != nil {
			s.refuse(w, r, s.problemOf(err))
		}
	}
}

func (s *Site) enter() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.closed {
		s.work.Add(1)
	}
	return !s.closed
}

// A visit is a participant's request.
type visit struct {
	http.ResponseWriter
	request *http.Request
	token   store.Token
	store.Participant
}

func (s *Site) visiting(handle func(visit) error) handler {
	return func(w http.ResponseWriter, r *http.Request) (err error) {
		v := visit{ResponseWriter: w, request: r, token: store.Token(r.PathValue("token"))}
		if s.belongsToLastPerson(r, v.token) {
			return turnAway(w, r)
		}
		switch v.Participant, err = s.Store.Find(v.token); {
		case errors.Is(err, store.ErrUnknown):
			return errUnknown
		case err != nil:
			return err
		case !s.limits.visits.Allow(time.Now(), v.Number):
			return errTooFast
		}
		return handle(v)
	}
}

// redirect leaves the address relative, which http.Redirect does not.
func redirect(w http.ResponseWriter, to string) error {
	w.Header().Set("Location", to)
	w.WriteHeader(http.StatusSeeOther)
	return nil
}
