package bot

import (
	"cmp"
	"errors"
	"fmt"

	"saucerhunt/game"
	"saucerhunt/internal/numeric"
	"saucerhunt/uplink"
)

type policy struct{ conversation }

// Policy returns a policy for a game.World that asks the program what to send or drop.
func (p *Program) Policy(config game.Config, rules *game.Rules) uplink.Policy {
	return &policy{conversation{dialogue: dialogue{program: p}, rules: rules, start: startOf("policy", config, rules)}}
}

func (p *policy) Choose(backlog uplink.Backlog) uplink.Choice {
	if p.err != nil {
		return uplink.Choice{}
	}
	view := backlog.Observation.(*game.Situation).View
	message := chooseMessage{sight: p.sightOf("choose", view, backlog.Now), Room: backlog.Room}
	for i := range backlog.Waiting {
		ticket := &backlog.Waiting[i]
		command := waitingCommand{WaitedMS: numeric.Millis(ticket.Age(backlog.Now))}
		if flow := int(ticket.Flow); flow < view.WeaponCount {
			command.Weapon, command.Saucer = &flow, &ticket.Target
		} else {
			command.Flow = new(flow - view.WeaponCount)
		}
		message.Waiting = append(message.Waiting, command)
	}
	var answer chooseAnswer
	if !p.ask(message.Type, view.Now, &message, &answer) {
		return uplink.Choice{}
	}
	choice, err := choiceOf(answer, len(backlog.Waiting))
	if err != nil {
		p.fail(err)
	}
	return choice
}

func choiceOf(answer chooseAnswer, waiting int) (uplink.Choice, error) {
	if (answer.Send == nil) == (answer.Drop == nil) {
		return uplink.Choice{}, errors.New(`must answer with either "send" or "drop", as in {"send": 0}`)
	}
	place := *cmp.Or(answer.Send, answer.Drop)
	index, valid := indexOf(place, waiting)
	if !valid {
		return uplink.Choice{}, fmt.Errorf(`chose place %v, and the places in "waiting" are 0 to %d`, place, waiting-1)
	}
	return uplink.Choice{Index: index, Drop: answer.Drop != nil}, nil
}
