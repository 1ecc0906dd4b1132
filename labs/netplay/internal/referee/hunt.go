package referee

import (
	"slices"
	"time"

	"saucerhunt/game"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/weapons"
)

type huntWorld struct {
	*game.World
	emit func(protocol.Event)
	// So many saucers have been announced, and so many of them as gone.
	appeared, gone int
	flying         []flyingShot
}

type flyingShot struct{ number, index int }

func newHunt(g netplay.Game, id game.ID, emit func(protocol.Event)) *huntWorld {
	w := &huntWorld{World: game.NewWorld(g.Hunt.Rules, nil, id), emit: emit}
	w.announce()
	return w
}

func (w *huntWorld) state() protocol.State {
	state := protocol.State{Tick: int(w.Tick()), Target: protocol.NoTarget}
	if saucer, present := w.View().Saucer(); present {
		state.Target = saucer.Number
		state.X = int64(saucer.ShortOfShip)
		state.Y = int64(saucer.Tell)
	}
	return state
}

func (w *huntWorld) step() {
	w.Step()
	w.announce()
}

func (w *huntWorld) points() weapons.Points { return w.Record().Points }

func launchOf(command protocol.Command, tick int) game.Command {
	return game.Command{Weapon: command.Weapon, Saucer: command.Saucer, Launch: game.Tick(tick)}
}

func (w *huntWorld) shoot(command protocol.Command, tick int) {
	if !w.Launch(launchOf(command, tick)) {
		w.emit(refusal(command))
		return
	}
	index := len(w.Record().Shots) - 1
	w.emit(protocol.Event{Kind: protocol.Launched, Number: command.Number, Tick: int(w.Record().Shots[index].Launch)})
	w.flying = append(w.flying, flyingShot{command.Number, index})
	w.announce()
}

// announce emits what has happened since it was last called.
func (w *huntWorld) announce() {
	record := w.Record()
	w.flying = slices.DeleteFunc(w.flying, func(f flyingShot) bool {
		shot := &record.Shots[f.index]
		event := protocol.Event{Kind: protocol.Judged, Number: f.number, Outcome: shot.Outcome, Points: shot.Points, Flag: shot.Centre}
		if shot.Outcome == game.Miss {
			event.X = min(max(w.MissedBy(shot), -time.Hour), time.Hour).Microseconds()
		}
		if shot.Outcome.Counts() {
			w.emit(event)
		}
		return shot.Outcome.Counts()
	})
	for {
		switch {
		case w.gone < w.appeared && record.Saucers[w.gone].Gone:
			visit := record.Saucers[w.gone]
			w.emit(protocol.Event{Kind: protocol.Gone, Number: w.gone, Tick: int(visit.Ended), Flag: visit.Destroyed})
			w.gone++
		case w.appeared < len(record.Saucers):
			visit := record.Saucers[w.appeared]
			w.emit(protocol.Event{Kind: protocol.Appeared, Number: w.appeared, Tick: int(visit.Appeared), Flag: visit.FromLeft})
			w.appeared++
		default:
			return
		}
	}
}
