package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/study/internal/store"
)

// An activeGame is a game under way, on a participant's one open socket.
type activeGame struct {
	id   store.AttemptID
	stop context.CancelFunc
	// done is closed once its result has been saved, or kept as unsaved.
	done chan struct{}
}

func attemptOf(v visit) store.AttemptID {
	query := v.request.URL.Query()
	step, stepErr := strconv.Atoi(query.Get("step"))
	attempt, _ := strconv.Atoi(query.Get("attempt"))
	if stepErr != nil {
		step = -1
	}
	return store.AttemptID{Participant: v.Number, Step: step, Attempt: attempt}
}

// due reports whether the attempt is at the participant's present trial.
func due(v visit, id store.AttemptID) bool {
	return id.Step == v.Step && !v.Finished() && v.Steps[v.Step].Plays() && id.Attempt <= maxAttempts
}

// gamePage sends a reload back to the trial's own page, which offers another attempt.
func (s *Site) gamePage(v visit) error {
	id := attemptOf(v)
	attempts, err := s.Store.Attempts(v.Number, v.Step)
	if err != nil {
		return err
	}
	if !due(v, id) || id.Attempt != attempts+1 {
		return redirect(v, "../")
	}
	return s.gameFile(v)
}

func (s *Site) gameFile(v visit) error {
	request := v.request.Clone(v.request.Context())
	request.URL.Path = "/" + v.request.PathValue("file")
	s.Client.ServeHTTP(v, request)
	return nil
}

func (s *Site) begin(v visit) error {
	id := attemptOf(v)
	if !due(v, id) {
		return errStale
	}
	// An earlier attempt may be in another tab, or may turn out to have finished.
	s.stopPlaying(v.Number)
	if _, err := s.save(v.Number); err != nil {
		return err
	}
	switch begun, err := s.Store.Begin(id); {
	case err != nil:
		return err
	case !begun:
		return errStale
	}
	step := v.Steps[v.Step]
	v.Header().Set("Content-Type", "application/json")
	trial := webclient.Trial{Caption: s.captionOf(step), Practice: step.Trial == 0, Menu: s.menus[step.Condition].Text()}
	_ = json.NewEncoder(v).Encode(trial) // the browser may have gone
	return nil
}

// play runs the attempt's game. Its targets are fresh, so that no reload gives a second look at them.
func (s *Site) play(v visit) error {
	ctx, stop := context.WithCancel(v.request.Context())
	defer stop()
	p := &activeGame{id: attemptOf(v), stop: stop, done: make(chan struct{})}
	if !due(v, p.id) || !s.startGame(p) {
		return errStale
	}
	defer s.endGame(p)
	switch first, err := s.Store.Connect(p.id); {
	case err != nil:
		return err
	case !first:
		return errStale
	}
	targets := game.ID{Seed: rand.Uint64N(chance.Seeds), Number: 1}
	log, began := s.games.PlayBooked(v.ResponseWriter, v.request.WithContext(ctx), s.menus[v.Steps[v.Step].Condition], targets)
	if !began {
		return nil
	}
	s.keep(p.id, func(r *result) { r.log, r.last = &log, v.Step == len(v.Steps)-1 })
	if _, err := s.save(v.Number); err != nil {
		s.Warn(fmt.Sprintf("a trial of participant %d is held in memory until it can be saved: %v", v.Number, err))
	}
	return nil
}

func (s *Site) startGame(p *activeGame) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.playing[p.id.Participant] != nil {
		return false
	}
	s.playing[p.id.Participant] = p
	return true
}

func (s *Site) endGame(p *activeGame) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.playing, p.id.Participant)
	close(p.done)
}

func (s *Site) playingOf(participant int) *activeGame {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.playing[participant]
}

func (s *Site) stopPlaying(participant int) {
	if p := s.playingOf(participant); p != nil {
		p.stop()
		<-p.done
	}
}

// end closes the attempt's game, and saves its frame rate again. It succeeds only if the trial is saved as finished:
// a browser may have seen the end of a game that a crash then kept from the disk.
func (s *Site) end(v visit) error {
	id := attemptOf(v)
	if p := s.playingOf(v.Number); p != nil && p.id == id {
		s.stopPlaying(v.Number)
	}
	if err := s.saveFrames(v); err != nil {
		return err
	}
	switch now, err := s.Store.Find(v.token); {
	case errors.Is(err, store.ErrUnknown):
		return errUnknown
	case err != nil:
		return err
	case id.Step < 0 || now.Step <= id.Step:
		return errStale
	}
	v.WriteHeader(http.StatusNoContent)
	return nil
}

// saveFrames saves the frame rate, which is the only measurement that the server takes from a browser.
func (s *Site) saveFrames(v visit) error {
	if err := parseForm(v.request); err != nil {
		return err
	}
	figure := func(name string) (float64, bool) {
		x, err := strconv.ParseFloat(v.request.PostForm.Get(name), 64)
		return x, err == nil && x >= 0 && x <= 1e7
	}
	fps, hasFPS := figure(webclient.FPSField)
	longest, hasLongest := figure(webclient.LongestFrameField)
	if hasFPS && hasLongest {
		s.keep(attemptOf(v), func(r *result) { r.frames = &store.Frames{PerSecond: fps, LongestMS: longest} })
	}
	_, err := s.save(v.Number)
	return err
}
