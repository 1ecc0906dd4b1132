package referee

import (
	"saucerhunt/game"
	"saucerhunt/game/targetrange"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/internal/protocol"
	"saucerhunt/weapons"
)

type rangeWorld struct {
	*targetrange.World
	ticks int
	emit  func(protocol.Event)
	bot   bot
	codec protocol.Codec
	toBot protocol.Update
}

func newRange(g netplay.Game, id game.ID, emit func(protocol.Event)) *rangeWorld {
	w := &rangeWorld{World: targetrange.NewWorld(g.Range.Rules, id), ticks: g.Ticks, emit: emit, bot: bot{mover: targetrange.NewBot(g.Range.Rules, id)}}
	w.consultBot()
	return w
}

// consultBot sends the bot the present tick, and takes its move if the rules allow it.
func (w *rangeWorld) consultBot() {
	w.toBot.State = w.state()
	_, m, _ := w.codec.Decode(w.bot.answer(w.codec.Encode(0, &w.toBot)))
	if move, isMove := m.(*protocol.Move); isMove {
		w.Move(move.Sighting())
	}
}

func (w *rangeWorld) state() protocol.State {
	if w.Tick() == w.ticks {
		return protocol.State{Tick: w.ticks, Target: protocol.NoTarget}
	}
	return protocol.StateOf(w.Tick(), w.Target())
}

func (w *rangeWorld) step() {
	w.Step()
	w.consultBot()
}

func (w *rangeWorld) points() weapons.Points { return w.Score().Points }

func (w *rangeWorld) shoot(command protocol.Command, tick int) {
	verdict := w.Shoot(command.Click(), targetrange.Sight{Tick: tick, Earlier: command.Earlier, Ahead: command.Ahead})
	event := protocol.Event{
		Kind: protocol.Judged, Number: command.Number, Tick: tick, Outcome: game.Miss, Points: verdict.Points,
		X: int64(verdict.Target.X), Y: int64(verdict.Target.Y),
	}
	if verdict.Hit {
		event.Outcome = game.Hit
	}
	w.emit(event)
}
