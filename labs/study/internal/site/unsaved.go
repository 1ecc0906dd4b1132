package site

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/study/internal/store"
)

// A result is what there is to save of an attempt. Either part may be missing.
type result struct {
	id     store.AttemptID
	log    *server.Log
	frames *store.Frames
	// last means that no step follows this one.
	last bool
}

// keep adds to a participant's unsaved result. It never replaces an unsaved game with another attempt's frame rate.
func (s *Site) keep(id store.AttemptID, add func(*result)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	r := result{id: id}
	if waiting := s.unsaved[id.Participant]; waiting != nil && waiting.id == id {
		r = *waiting
	} else if waiting != nil && waiting.log != nil {
		return
	}
	add(&r)
	s.unsaved[id.Participant] = &r
}

// save writes the participant's unsaved result, and reports whether there was one. On failure it is kept for the next try.
func (s *Site) save(participant int) (found bool, err error) {
	s.mutex.Lock()
	r := s.unsaved[participant]
	s.mutex.Unlock()
	if r == nil {
		return false, nil
	}
	if r.log != nil {
		err = s.Store.End(r.id, *r.log)
	}
	if r.frames != nil && err == nil {
		err = s.Store.ReportFrames(r.id, *r.frames)
	}
	s.mutex.Lock()
	settled := err == nil && s.unsaved[participant] == r
	if settled {
		delete(s.unsaved, participant)
	}
	s.mutex.Unlock()
	if settled && r.last && r.log.Ending == server.Finished {
		s.announceFinish(participant)
	}
	return true, err
}

// saveAll saves every unsaved result. No request may be under way.
func (s *Site) saveAll() error {
	var failures []error
	for _, participant := range slices.Sorted(maps.Keys(s.unsaved)) {
		if _, err := s.save(participant); err != nil {
			failures = append(failures, fmt.Errorf("the last trial of participant %d was not saved, and they will play it again: %w", participant, err))
		}
	}
	return errors.Join(failures...)
}
