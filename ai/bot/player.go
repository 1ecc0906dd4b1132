package bot

import (
	"math"
	"slices"
	"time"

	"saucerhunt/ai"
	"saucerhunt/game"
	"saucerhunt/weapons"
)

type player struct {
	conversation
	order   ai.Order
	alarm   game.Alarm
	presses []weapons.ID
}

// Player returns a player that asks the program when to fire. Weapons that it fires together join
// the queue in that order, where ai.Listed is the order of its answer.
func (p *Program) Player(config game.Config, rules *game.Rules, order ai.Order) ai.Player {
	return &player{conversation: conversation{dialogue: dialogue{program: p}, rules: rules, start: startOf("player", config, rules)}, order: order}
}

func (p *player) Act(view game.View) []weapons.ID {
	if view.Loaded == 0 {
		return nil
	}
	now := p.rules.Time(view.Now)
	message := actMessage{p.sightOf("act", view, now), []waitingCommand{}, millisBetween(now, p.progress.FreeAt)}
	for _, shot := range p.progress.Open {
		if shot.Outcome == game.Queued {
			message.Waiting = append(message.Waiting, waitingCommand{Weapon: new(int(shot.Weapon)), Saucer: &shot.Saucer, WaitedMS: millisBetween(shot.Since, now)})
		}
	}
	var answer actAnswer
	if !p.ask(message.Type, view.Now, &message, &answer) {
		return nil
	}
	if err := p.readPresses(answer, view); err != nil {
		p.fail(err)
		return nil
	}
	p.alarm = p.alarmOf(answer, view.Now)
	return p.order.Rearrange(p.presses, p.id, view.Sighting.Number)
}

// readPresses keeps the weapons that are ready, each once.
func (p *player) readPresses(answer actAnswer, view game.View) error {
	fired, err := answer.weapons(view.WeaponCount)
	p.presses = p.presses[:0]
	for _, id := range fired {
		if view.Loaded.Has(id) && !slices.Contains(p.presses, id) {
			p.presses = append(p.presses, id)
		}
	}
	return err
}

func (p *player) alarmOf(answer actAnswer, now game.Tick) game.Alarm {
	sleep, next := answer.Sleep, game.Alarm{At: now + 1}
	if sleep == nil {
		return next
	}
	var alarm game.Alarm
	end := float64(p.rules.Ticks())
	if sleep.Tick != nil {
		alarm.At = game.Tick(max(float64(next.At), min(end, math.Ceil(*sleep.Tick))))
	}
	if sleep.LeadTicks != nil {
		const longest = float64(10 * time.Hour)
		alarm.Lead = time.Duration(max(1, min(longest, math.Round(*sleep.LeadTicks*float64(p.rules.Time(1))))))
	}
	return alarm
}

func (p *player) Alarm(view game.View) game.Alarm {
	if view.Loaded == 0 {
		return game.Alarm{}
	}
	return p.alarm
}
