package scene

import (
	"fmt"

	"saucerhunt/labs/netplay"
	"saucerhunt/replay"
)

// Files lets a player save and open replays where there is no folder of them, as in a browser.
type Files interface {
	// Save offers the player a file.
	Save(name string, contents []byte)
	// Open asks the player for a file, and does not wait. If they choose one, it calls opened, on any goroutine.
	Open(opened func(name string, file Recording, err error))
}

// Recording is a game that can be watched: a Replay, a Log or an Invasion.
type Recording struct {
	Replay   *replay.Replay
	Log      *netplay.Recording
	Invasion *replay.Invasion
	// Unverified says why playing it again does not give its score, or is nil.
	Unverified error
}

// saveReplay puts a replay in the player's folder, if there is one.
func (a *App) saveReplay(recording replay.Any) {
	if path := a.options.Store.SaveReplay(recording, a.options.Now()); path != "" {
		a.options.Saved(path, recording)
	}
}

// saveButton saves what encode returns, under a name that has the time.
func (a *App) saveButton(label string, encode func() ([]byte, error)) Button {
	return Button{Label: label, Hotkey: "S", Help: "Keep it as a file, which the laboratory can open.", press: func() {
		contents, err := encode()
		if err != nil {
			a.Warn("The replay cannot be saved: " + err.Error())
			return
		}
		a.options.Files.Save("saucerhunt-"+a.options.Now().Format("2006-01-02-150405")+".json", contents)
	}}
}

func (a *App) openReplay() {
	a.options.Files.Open(func(name string, file Recording, err error) {
		a.runOnNextUpdate(func() {
			if err == nil && !a.Playing() {
				err = a.view(file, a.showTitle)
			}
			if err != nil {
				a.Warn(fmt.Sprintf("The file %s cannot be shown (%v).", name, err))
			}
		})
	})
}

// Open is an Options.Open that shows the recorded game. Leaving it quits.
func (r Recording) Open(a *App) error { return a.view(r, a.quit) }

// view shows a recorded game.
func (a *App) view(file Recording, leave func()) error {
	if file.Unverified != nil {
		a.Warn(fmt.Sprintf("This replay does not verify: %v.", file.Unverified))
	}
	if file.Log != nil {
		return a.showLog(*file.Log, leave)
	}
	if file.Invasion != nil {
		_, err := a.showInvasion(file.Invasion, leave)
		return err
	}
	setup, err := NewSetup(file.Replay.Config, file.Replay.Knowledge)
	if err != nil {
		return err
	}
	a.Screen = newReplayViewer(a, setup, *file.Replay, leave)
	return nil
}
