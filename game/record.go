package game

import (
	"time"

	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// An ID picks one game. Each saucer's flight depends only on the ID and the
// saucer's number, so two policies that play the same ID meet the same saucers.
type ID struct {
	Seed   uint64
	Number int
}

// An Outcome is what has become of a shot so far.
type Outcome uint8

// A shot counts once it is a Hit, a Miss, Beaten or Lost.
const (
	Queued Outcome = iota // in the frame pipeline or waiting for the uplink
	Sent                  // crossing the network or flying
	Hit
	Miss
	Beaten // another weapon had destroyed its saucer
	Lost   // dropped by the queue or the network
)

// Counts reports whether the shot is over.
func (o Outcome) Counts() bool { return o >= Hit }

// A Shot is one press of a weapon and its fate.
type Shot struct {
	Weapon  weapons.ID
	Outcome Outcome
	// Hopeless means that the shot was fired too late to hit: even with no
	// delay, its saucer would have been past the blast.
	Hopeless bool
	// Centre means that the hit earned the centre bonus.
	Centre bool
	// Saucer is the number of its target, from 0.
	Saucer int32
	Fired  Tick

	// These are set when the shot is sent.
	Launch   Tick
	Wait     time.Duration // in the queue, and then for a trace's send opportunity
	Rounding time.Duration // what launching on a whole tick added to its delay

	Points weapons.Points
}

// Dropped reports whether the shot was lost in the queue, and not by the network.
func (s *Shot) Dropped() bool { return s.Outcome == Lost && s.Launch != unlaunched }

// A Visit is one saucer's time in a game.
type Visit struct {
	Appeared Tick
	// Ended is the tick at whose end it was destroyed or left, if Gone.
	Ended           Tick
	Gone, Destroyed bool
	FromLeft        bool
}

// A Record is everything that has happened in a game.
type Record struct {
	// Shots is in order of firing.
	Shots []Shot
	// Saucers is in order of appearance.
	Saucers []Visit
	// Flows has an entry for each background flow.
	Flows  []link.FlowRecord
	Points weapons.Points
	// Streak counts the hits since the last shot that missed or was beaten.
	Streak, BestStreak int
	// Sends counts the commands sent, and Contended those of them that were
	// chosen from two or more.
	Sends, Contended int
	// MaxDepth is the most commands that the queue held at once, with the
	// background's messages, as of each time that a weapon's command joined.
	MaxDepth int
}
