package bot

import (
	"math"

	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/internal/numeric"
	"saucerhunt/weapons"
)

// This file is the protocol for Invasion. Fields may be added, and none may change. No list is ever null.

type invasionStart struct {
	Type        string           `json:"type"`
	Protocol    int              `json:"protocol"`
	Role        string           `json:"role"`
	Game        int              `json:"game"`
	Seed        int64            `json:"seed"`
	Stage       string           `json:"stage"`
	Ticks       game.Tick        `json:"ticks"`
	TickMS      float64          `json:"tick_ms"`
	LatencyMS   float64          `json:"latency_ms"`
	GapMS       float64          `json:"gap_ms"`
	Width       float64          `json:"width"`
	GhostSpeed  float64          `json:"ghost_speed"`
	ShieldTicks game.Tick        `json:"shield_ticks"`
	Weapons     []invasionWeapon `json:"weapons"`
}

type invasionWeapon struct {
	Name        string    `json:"name"`
	Damage      float64   `json:"damage"`
	Speed       float64   `json:"speed"`
	AoE         float64   `json:"aoe"`
	ReloadTicks game.Tick `json:"reload_ticks"`
}

type invasionAct struct {
	Type    string               `json:"type"`
	Tick    game.Tick            `json:"tick"`
	Points  float64              `json:"points"`
	Ghost   float64              `json:"ghost"`
	Ship    float64              `json:"ship"`
	Ready   []int                `json:"ready"`
	Charges int                  `json:"charges"`
	Delay   []game.Tick          `json:"delay_ticks"`
	Queued  int                  `json:"queued"`
	Cities  [invasion.Cities]int `json:"cities"`
	Saucers []invader            `json:"saucers"`
	Bombs   []bomb               `json:"bombs"`
}

type invader struct {
	Number int       `json:"number"`
	Kind   string    `json:"kind"`
	X      float64   `json:"x"`
	Row    int       `json:"row"`
	Speed  float64   `json:"speed"`
	Radius float64   `json:"radius"`
	Hull   float64   `json:"hull"`
	Armour float64   `json:"armour"`
	Enters game.Tick `json:"enters"`
	Leaves game.Tick `json:"leaves"`
}

type bomb struct {
	Number int       `json:"number"`
	City   int       `json:"city"`
	Lands  game.Tick `json:"lands"`
}

type invasionAnswer struct {
	actAnswer
	Aim    *float64 `json:"aim"`
	Shield bool     `json:"shield"`
}

type defender struct {
	dialogue
	start   invasionStart
	aim     weapons.Distance
	wakesAt game.Tick
}

// Defender returns a player of Invasion that asks the program what to do on each tick, unless it sleeps.
func (p *Program) Defender(rules *invasion.Rules) invasion.Player {
	start := invasionStart{
		Type: "start", Protocol: protocol, Role: "defender", Stage: rules.Stage.Name, Ticks: rules.Ticks, TickMS: numeric.Millis(invasion.TickLength),
		LatencyMS: rules.Network.LatencyMS, GapMS: numeric.Millis(rules.Network.CommandTime()),
		Width: invasion.Width.Cells(), GhostSpeed: invasion.GhostSpeed.Cells(), ShieldTicks: invasion.ShieldTicks,
	}
	for _, w := range rules.Weapons {
		start.Weapons = append(start.Weapons, invasionWeapon{w.Name, w.Damage.Float(), weapons.Distance(w.Speed).Cells(), w.AoE.Cells(), w.Reload})
	}
	return &defender{dialogue: dialogue{program: p}, start: start}
}

func (d *defender) Start(id game.ID) {
	d.aim, d.wakesAt, d.start.Game, d.start.Seed = invasion.Width/2, 0, id.Number, seedOf(id)
	d.begin(id, &d.start)
}

func (d *defender) End(v *invasion.View) {
	d.finish(v.Now, &endMessage{"end", v.Points.Float(), []endedCommand{}})
}

func (d *defender) Act(v *invasion.View) invasion.Input {
	var answer invasionAnswer
	if v.Now < d.wakesAt || !d.ask("act", v.Now, actOf(v), &answer) {
		return invasion.Input{Aim: d.aim}
	}
	if answer.Aim != nil {
		d.aim = weapons.Cells(min(max(*answer.Aim, 0), invasion.Width.Cells()))
	}
	if answer.Sleep != nil && answer.Sleep.Tick != nil {
		d.wakesAt = game.Tick(min(max(math.Ceil(*answer.Sleep.Tick), 0), float64(v.Rules.Ticks)))
	}
	in := invasion.Input{Aim: d.aim, Shield: answer.Shield}
	fired, err := answer.weapons(len(v.Rules.Weapons))
	if err != nil {
		d.fail(err)
	}
	for _, id := range fired {
		in.Fire |= weapons.Only(id)
	}
	return in
}

func actOf(v *invasion.View) *invasionAct {
	act := &invasionAct{
		Type: "act", Tick: v.Now, Points: v.Points.Float(), Ghost: v.Ghost.Cells(), Ship: v.Ship.Cells(), Ready: []int{}, Charges: v.Charges,
		Delay: v.Delay[:v.Rules.Move()], Queued: v.Waiting, Cities: v.Lives, Saucers: []invader{}, Bombs: []bomb{},
	}
	for weapon := range v.Rules.Weapons {
		if v.Now >= v.LoadedAt[weapon] {
			act.Ready = append(act.Ready, weapon)
		}
	}
	for _, s := range v.Saucers {
		build := s.Kind.Build()
		act.Saucers = append(act.Saucers, invader{
			s.Number, s.Kind.String(), s.X.Cells(), s.Row, s.Speed.Cells(), build.Radius.Cells(), s.Hull.Float(), build.Armour.Float(), s.Enters, s.Leaves,
		})
	}
	for _, b := range v.Bombs {
		act.Bombs = append(act.Bombs, bomb{b.Number, b.City, b.Lands})
	}
	return act
}
