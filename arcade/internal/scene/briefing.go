package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/game/invasion"
	"saucerhunt/headless/campaign"
	"saucerhunt/internal/prose"
	"saucerhunt/weapons"
)

// A Mission is a Stage of the campaign, or else a Wave of a run. Both count from 1.
type Mission struct {
	Stage, Wave int
	// These are a run's. Earlier is the points of its earlier waves.
	Seed    uint64
	Daily   bool
	Earlier weapons.Points
}

// config returns the mission's, with no upgrades.
func (m Mission) config(c *Campaign) campaign.Config {
	const headStart = 4 // the endless run is for those who have passed every stage
	switch {
	case m.Stage > 0:
		return c.Config.AtStage(m.Stage)
	case m.Daily:
		return c.Config.Wave(m.Seed, m.Wave, 0)
	}
	return c.Config.Wave(m.Seed, m.Wave, headStart)
}

func (a *App) briefEndless() { a.brief(Mission{Wave: 1, Seed: a.options.NextGame().Seed}) }

// Title says which stage or run it is.
func (m Mission) Title() string {
	switch {
	case m.Stage > 0:
		return fmt.Sprint("STAGE ", m.Stage)
	case m.Daily:
		return fmt.Sprintf("DAILY RUN · %04d-%02d-%02d", m.Seed/10000, m.Seed/100%100, m.Seed%100)
	}
	return "ENDLESS"
}

// A Briefing is the screen before a mission, on which the player chooses upgrades.
type Briefing struct {
	buttonMenu
	Mission
	Config campaign.Config
	// Chosen fit in the stage's slots. The last was chosen last.
	Chosen []string
	app    *App
}

func (a *App) brief(m Mission) {
	b := &Briefing{Mission: m, Config: m.config(a.campaign), app: a}
	for _, u := range campaign.Upgrades() {
		kept := slices.Contains(a.campaign.Progress.Upgrades, u.Name) && u.Caution(b.Config) == ""
		if more := append(slices.Clip(b.Chosen), u.Name); kept && campaign.Fits(more, b.Config.Stage().Slots) {
			b.Chosen = more
		}
	}
	if campaign.SlotsOf(b.Chosen) == b.Config.Stage().Slots {
		b.focus = len(b.Buttons()) - 2
	}
	a.Screen = b
}

// Name implements Screen.
func (*Briefing) Name() string { return "Briefing" }

// A BriefingLayout has no room for the Legend on a small page that offers upgrades.
type BriefingLayout struct {
	Heading, Hint, Network, Legend, Lesson, Slots, Help Rect

	upgrades, buttons Rect
	columns           int
}

// Layout returns the screen's layout on the current page.
func (b *Briefing) Layout() BriefingLayout {
	page := b.app.Page
	room := page.content().Centred(880, 640)
	l := BriefingLayout{Heading: room.TakeTop(min(64, page.H/8), 2), columns: len(campaign.Upgrades())}
	if page.Portrait() {
		l.Hint, l.Network, l.columns = room.TakeTop(48, 2), room.TakeTop(34, 4), 2
	} else {
		l.Hint, l.Network = room.TakeTop(min(36, page.H/12), 0), room.TakeTop(18, 4)
	}
	l.buttons = room.TakeBottom(smallestButton, 4).Centred(420, smallestButton)
	l.Help = room.TakeBottom(38, 4)
	if b.Config.Stage().Slots > 0 {
		height := heightOfRows(cellsFor(len(campaign.Upgrades()), l.columns))
		if !page.Portrait() {
			height += 16
		}
		l.upgrades, l.Slots = room.TakeBottom(height, 4), room.TakeBottom(20, 6)
	} else {
		l.Lesson = room.TakeBottom(max(34, min(64, room.H/4)), 4)
	}
	if room.H >= 80 {
		l.Legend = room
	}
	return l
}

// Buttons implements Screen.
func (b *Briefing) Buttons() []Button {
	a, layout, slots := b.app, b.Layout(), b.Config.Stage().Slots
	var upgrades []Button
	for _, u := range campaign.Upgrades() {
		button := Button{
			Label: u.Label, Help: cmp.Or(u.Caution(b.Config), u.Help), press: func() { b.toggle(u.Name) },
			Checkbox: true, Chosen: slices.Contains(b.Chosen, u.Name), Barred: u.Slots > slots,
		}
		if u.Slots > 1 {
			button.Help += fmt.Sprintf(" It takes %d slots.", u.Slots)
		}
		if slots > 0 {
			upgrades = append(upgrades, button)
		}
	}
	start := Button{Label: "Start", Hotkey: "S", Help: a.InvasionHint(), press: func() { a.startDefence(b.Mission, b.Config.With(b.Chosen...)) }}
	return append(inRows(layout.upgrades, layout.columns, upgrades), inRows(layout.buttons, 2, []Button{start, {Label: "Stages", Hotkey: keyEscape, press: b.leave}})...)
}

func (b *Briefing) leave() { b.app.showStages() }

// toggle takes an upgrade out, or puts it in. The earliest of the others make way.
func (b *Briefing) toggle(name string) {
	slots, chosen := b.Config.Stage().Slots, []string{name}
	if slices.Contains(b.Chosen, name) {
		chosen = nil
	}
	for _, other := range slices.Backward(b.Chosen) {
		if more := append([]string{other}, chosen...); other != name && campaign.Fits(more, slots) {
			chosen = more
		}
	}
	b.Chosen = chosen
	b.app.changeProgress(func(p *profile.Progress) { p.Upgrades = chosen })
}

// Goal says what it takes to pass.
func (b *Briefing) Goal() string {
	stage, goals := b.Config.Stage(), []string{"save a city"}
	if stage.BossHull > 0 {
		goals = append(goals, "destroy the boss")
	}
	if stage.OneStar > 0 {
		goals = append(goals, "score "+FormatNumber(stage.OneStar))
	}
	return prose.List(goals, "and")
}

// SlotsLine says how many slots there are, and how many are free.
func (b *Briefing) SlotsLine() string {
	slots := b.Config.Stage().Slots
	return fmt.Sprintf("CHOOSE YOUR NETCODE · slots used: %d of %d", campaign.SlotsOf(b.Chosen), slots)
}

func (b *Briefing) update(in Input, _ time.Duration) { b.handle(b.app, b.Buttons(), in, b.leave) }

// DescribeStage returns the figures of a stage's link.
func DescribeStage(config campaign.Config) string {
	network, stage := config.Link(), config.Stage()
	parts := []string{DescribeWire(network)}
	if spacing := network.CommandTime(); network.GapMS > 0 || network.BitrateKbps > 0 {
		parts = append(parts, fmt.Sprintf("%s (%.0f packets a second)", DescribeGap(network), float64(time.Second)/float64(spacing)))
	}
	if stage.VoicePerS > 0 {
		parts = append(parts, "voice")
	}
	if config.HasTunnels() {
		parts = append(parts, "tunnels")
	}
	return strings.Join(parts, " · ")
}

// DescribeNetcode names a config's policy, and what else its upgrades have changed.
func DescribeNetcode(config campaign.Config) string {
	network := config.Link()
	parts := []string{PolicyLabel(network.Policy)}
	if config.Invasion.DropStale {
		parts = append(parts, "drops stale")
	}
	if network.CommandsPerPacket > 1 && network.Policy != game.Batch {
		parts = append(parts, fmt.Sprint(network.CommandsPerPacket, " a packet"))
	}
	if network.Repeats > 0 {
		parts = append(parts, "repeats")
	}
	return strings.Join(parts, " · ")
}

// SuitedWeapon returns the fastest for a scout, the widest for a swarm, and otherwise the most damaging.
func SuitedWeapon(config campaign.Config, kind invasion.Kind) (suited weapons.ID) {
	merit := func(w invasion.WeaponConfig) float64 {
		switch kind {
		case invasion.Scout:
			return w.Speed
		case invasion.Drone:
			return w.AoE
		default:
			return w.Damage
		}
	}
	for i, weapon := range config.Weapons {
		if merit(weapon) > merit(config.Weapons[suited]) {
			suited = weapons.ID(i)
		}
	}
	return suited
}
