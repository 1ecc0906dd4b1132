package hunt

import (
	"context"
	"errors"

	"saucerhunt/game"
	"saucerhunt/headless/runner"
)

// A group is conditions, by index, whose saucers fly alike. Played one after another, they draw each flight once.
type group struct {
	// solos means that game.Solos plays them all at once.
	solos   bool
	members []int
}

func (g *Game) groups() []group {
	type kind struct {
		flights game.FlightRules
		solos   bool
	}
	var groups []group
	places := map[kind]int{}
	for i := range g.conditions {
		k := kind{g.Rules(i).FlightRules(), g.Brief && g.conditions[i].solo != nil}
		if _, known := places[k]; !known {
			places[k] = len(groups)
			groups = append(groups, group{solos: k.solos})
		}
		group := &groups[places[k]]
		group.members = append(group.members, i)
	}
	return groups
}

// A worker has one world for all its entrants, so its memory does not grow with their number.
type worker struct {
	world            *game.World
	entrants         []entrant
	soloGroups       []soloGroup
	volleys          game.Volleys
	volleyConditions []volleyCondition
	// bounders are by condition.
	bounders map[int]*bounder
}

type volleyCondition struct {
	volley *game.Volley
	index  int
}

type soloGroup struct {
	solos   *game.Solos
	members []int
}

// NewWorker makes a player for each condition.
func (g *Game) NewWorker() runner.Worker[*Tally] {
	w := &worker{world: game.NewBatchWorld(), bounders: map[int]*bounder{}}
	for _, group := range g.groups() {
		var solos []game.Solo
		for _, member := range group.members {
			switch c := &g.conditions[member]; {
			case group.solos:
				solos = append(solos, *c.solo)
			case c.Bound:
				w.bounders[member] = newBounder(c)
			case c.volley != nil:
				w.volleyConditions = append(w.volleyConditions, volleyCondition{c.volley, member})
			default:
				w.entrants = append(w.entrants, g.newEntrant(member))
			}
		}
		if group.solos {
			w.soloGroups = append(w.soloGroups, soloGroup{game.NewSolos(solos), group.members})
		}
	}
	return w
}

func (w *worker) Play(ctx context.Context, id game.ID, tallies []*Tally) error {
	for i := range w.entrants {
		e := &w.entrants[i]
		if err := e.play(ctx, w.world, id); err != nil {
			return err
		}
		tallies[e.index].add(w.world.Record())
	}
	for _, v := range w.volleyConditions {
		tallies[v.index].addVolley(w.volleys.Play(v.volley, id))
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for condition, bounder := range w.bounders {
		points, err := bounder.score(ctx, id)
		if err != nil {
			return err
		}
		tallies[condition].addPoints(points)
	}
	for _, group := range w.soloGroups {
		for i, score := range group.solos.Play(id) {
			tallies[group.members[i]].addSolo(score)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) Close() error {
	var errs []error
	for i := range w.entrants {
		errs = append(errs, w.entrants[i].close())
	}
	return errors.Join(errs...)
}
