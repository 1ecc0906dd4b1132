package scene

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/configs"
	"saucerhunt/headless/campaign"
)

// A Campaign is a config of Invasion, and the player's progress in it.
type Campaign struct {
	Config   campaign.Config
	Progress profile.Progress
	// key files its progress. Any config but the preset has its own, and all of its stages open.
	key string
}

const presetKey = "invasion"

func (a *App) openCampaign() *Campaign {
	if a.campaign == nil {
		preset, err := configs.Load(campaign.DefaultConfig(), presetKey)
		if err != nil {
			panic("scene: the preset is invalid: " + err.Error())
		}
		a.campaign = &Campaign{Config: preset, key: presetKey}
		if own := a.options.Campaign; own != nil {
			a.campaign.Config.Config = own.AtStage(1).Config
		}
		// Changes does not list the stages that a config lacks.
		changes := slices.Concat(configs.Changes(preset, a.campaign.Config), configs.Changes(a.campaign.Config, preset))
		if changes != nil {
			own := slices.Sorted(slices.Values(configs.Changes(campaign.DefaultConfig(), a.campaign.Config)))
			a.campaign.key = fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(own, "\n"))))
		}
	}
	a.campaign.Progress = a.options.Store.Progress(a.campaign.key)
	return a.campaign
}

func (a *App) changeProgress(edit func(*profile.Progress)) {
	a.campaign.Progress = a.options.Store.ChangeProgress(a.campaign.key, edit)
}

// Stars returns those of a stage, from 1.
func (c *Campaign) Stars(stage int) int {
	return c.Progress.Stages[c.Config.Stages[stage-1].Name].Stars
}

// isOpen takes a stage from 1, or the one after the last for the endless run.
func (c *Campaign) isOpen(stage int) bool {
	return c.key != presetKey || stage == 1 || c.Stars(stage-1) > 0 || stage <= len(c.Config.Stages) && c.Stars(stage) > 0
}

// Stages is the screen that picks a stage, or a run of waves.
type Stages struct {
	buttonMenu
	*Campaign
	// First is the first stage that is shown, from 1.
	First int
	app   *App
}

const stagesShown = 12

// OpenStages is an Options.Open that shows Invasion's stages.
func OpenStages(a *App) error {
	a.showStages()
	return nil
}

// OpenStage returns an Options.Open that shows one stage's briefing, whether or not the player has come so far.
func OpenStage(stage int) func(*App) error {
	return func(a *App) error {
		a.openCampaign()
		a.brief(Mission{Stage: stage})
		return nil
	}
}

// showStages puts the focus on the first stage that has not been passed.
func (a *App) showStages() {
	c, next := a.openCampaign(), 0
	for next < len(c.Config.Stages)-1 && c.Stars(next+1) > 0 {
		next++
	}
	a.Screen = &Stages{buttonMenu{next % stagesShown}, c, next - next%stagesShown + 1, a}
}

// Name implements Screen.
func (*Stages) Name() string { return "Invasion" }

// Shown returns how many of the first buttons are stages.
func (s *Stages) Shown() int { return min(stagesShown, len(s.Config.Stages)-s.First+1) }

// Buttons implements Screen.
func (s *Stages) Buttons() []Button {
	a, count := s.app, len(s.Config.Stages)
	var tiles []Button
	for number := s.First; number < s.First+s.Shown(); number++ {
		stage := s.Config.Stages[number-1]
		tile := Button{Label: stage.Name, Help: stage.Hint, Barred: !s.isOpen(number), press: func() { a.brief(Mission{Stage: number}) }}
		if tile.Barred {
			tile.Help = "To open this stage, pass the one before."
		}
		tiles = append(tiles, tile)
	}
	today := campaign.DailySeed(a.options.Now())
	daily := Button{Label: "Daily run", Hotkey: "D", Help: "Waves until you fall, the same for everyone today.", press: func() { a.brief(Mission{Wave: 1, Seed: today, Daily: true}) }}
	if s.Progress.Daily.Seed == today {
		daily.Help += describeBest(s.Progress.Daily)
	}
	endless := Button{
		Label: "Endless", Hotkey: "E", Help: "Harder waves until you fall." + describeBest(s.Progress.Endless), Barred: !s.isOpen(count + 1),
		press: a.briefEndless,
	}
	if endless.Barred {
		endless.Help = "Pass the last stage first."
	}
	others := []Button{daily, endless}
	if count > stagesShown {
		others = append(others, Button{Label: "More", Hotkey: "M", press: func() {
			if s.First += stagesShown; s.First > count {
				s.First = 1
			}
			s.focus = s.Shown() + 2
		}})
	}
	others = append(others, Button{Label: "Back", Hotkey: keyEscape, press: a.showTitle})

	const tallest = 104
	room, columns := a.Page.Form().Buttons.Centred(880, a.Page.H), 4
	if a.Page.Portrait() {
		columns = 2
	}
	inRows(room.TakeBottom(smallestButton, 2*buttonGap), len(others), others)
	return append(inRows(room.Centred(room.W, tallest*float64(cellsFor(len(tiles), columns))), columns, tiles), others...)
}

func describeBest(best profile.RunBest) string {
	if best.Points == 0 {
		return ""
	}
	return fmt.Sprintf(" Best: %s, to wave %d.", FormatNumber(best.Points), best.Waves)
}

func (s *Stages) update(in Input, _ time.Duration) {
	s.handle(s.app, s.Buttons(), in, s.app.showTitle)
}
