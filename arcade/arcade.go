// Package arcade is the game's window, on a desktop or in a browser. A command fills in
// Options, and calls New and then Run.
//
// This package reads the input devices and draws the screens. Their logic is in
// internal/scene, which needs no GPU.
package arcade

import (
	"context"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/arcade/internal/scene"
	"saucerhunt/game"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/replay"
)

// Options says what to play, and connects the game to its surroundings. Setup and Profile are required.
type Options struct {
	// Open is the first screen. The zero value is the title screen.
	Open Screen
	// Setup is the game of Saucer Hunt that the title screen offers.
	Setup *Setup
	// Campaign is the config of Invasion, or nil for the preset.
	Campaign *campaign.Config
	// OwnNetwork means that the user named Setup's network for this run. The saved network is then neither used nor changed.
	OwnNetwork bool
	// NextGame picks the saucers of each new round. The default is RandomGame.
	NextGame func() game.ID
	// Server, if it has a Name, gets a button on the title screen.
	Server Server

	Profile Profile
	// Saved is called for each replay that is saved. It is required if the Profile has a folder for replays.
	Saved func(path string, r replay.Any)
	// ParseRecording reads a file that the player has picked. It is required in a browser, and unused elsewhere.
	ParseRecording func(contents []byte) (Recording, error)
}

// A Setup is a config of Saucer Hunt, and what its policy has learned from it.
type Setup struct {
	Config    hunt.Config
	Knowledge hunt.Knowledge
}

// A Server is a game server, on the network or in this process.
type Server struct {
	// Name labels the server's button, and Place says where the server is.
	Name, Place string
	Dial        netplay.Dialer
	Menu        netplay.Menu
	// First is the choice that the lobby starts with.
	First netplay.Choice
	// LastLog is optional. It returns a function that encodes the last game's log, or nil before the first game.
	LastLog func() (encode func() ([]byte, error))
}

// A Screen is a screen that the window can open on. Each game's file has a function that returns its Screen.
type Screen struct{ open func(*scene.App) error }

// Lobby returns the screen that picks a game on Options.Server.
func Lobby() Screen { return Screen{scene.OpenLobby} }

// A Recording is a game that can be watched. One of Replay, Log and Invasion is set.
type Recording struct {
	Replay   *replay.Replay
	Log      *netplay.Recording
	Invasion *replay.Invasion
	// Unverified, if not nil, says why playing the game again does not give its score. The window shows it as a warning.
	Unverified error
}

// Viewer returns the screen that plays a recording. Leaving that screen quits.
func Viewer(r Recording) Screen { return Screen{scene.Recording(r).Open} }

// A Profile keeps a player's settings, high scores and replays.
type Profile struct{ store *profile.Store }

// OpenProfile returns the profile in dir, which is created at the first save. Replays go to replayDir, or
// to a folder in dir if replayDir is "". If dir is "", nothing else is saved. Each warning goes to warn once.
func OpenProfile(dir, replayDir string, warn func(string)) Profile {
	return Profile{profile.Open(dir, replayDir, warn)}
}

// ReplayDir returns the folder for replays, or "" if there is none.
func (p Profile) ReplayDir() string { return p.store.ReplayDir() }

// SaveReplay returns the new file's path, or "" if there is none.
func (p Profile) SaveReplay(r replay.Any) string { return p.store.SaveReplay(r, time.Now()) }

// RandomGame picks a game at random, with a seed that is short enough to type.
func RandomGame() game.ID { return scene.RandomGame() }

// An App is the game, ready to be shown by Run.
type App struct{ scene *scene.App }

// New returns the game on its first screen. The context stops any calibration that the game starts later.
func New(ctx context.Context, options Options) (*App, error) {
	setup, err := scene.NewSetup(options.Setup.Config, options.Setup.Knowledge)
	if err != nil {
		return nil, err
	}
	if options.NextGame == nil {
		options.NextGame = RandomGame
	}
	sceneOptions := scene.Options{
		Open:           options.Open.open,
		Setup:          setup,
		Campaign:       options.Campaign,
		OwnNetwork:     options.OwnNetwork,
		NextGame:       options.NextGame,
		Server:         scene.Server(options.Server),
		Store:          options.Profile.store,
		Saved:          options.Saved,
		Now:            time.Now,
		ContendedSetup: scene.ContendedSetup(ctx),
		LearnLink: func(config hunt.Config, k hunt.Knowledge) (hunt.LinkKnowledge, error) {
			return hunt.LearnLink(ctx, config, k, scene.Yielding())
		},
		Background: func(work func()) { go work() },
	}
	addPlatformOptions(&sceneOptions, options)
	app, err := scene.New(sceneOptions)
	if err != nil {
		return nil, err
	}
	return &App{app}, nil
}

// Warn queues a notice, which the window shows for some seconds.
func (a *App) Warn(notice string) { a.scene.Warn(notice) }

// A Trial is one game of a user study. Its screen does not reveal the latency or the compensation.
type Trial struct {
	Caption string
	// Practice turns on the aiming marks and the timing of misses, which reveal the delays.
	Practice bool
	Dial     netplay.Dialer
	Menu     netplay.Menu
	// ReportFrames is called when the game's time is up, with the frame rate and the longest frame. It must not block.
	ReportFrames func(perSecond float64, longest time.Duration)
}

// NewTrial returns an app that plays one trial and then quits.
func NewTrial(trial Trial) (*App, error) {
	app, err := scene.NewTrial(scene.Trial{
		Caption: trial.Caption, Practice: trial.Practice, Dial: trial.Dial, Menu: trial.Menu,
		ReportFrames: func(frames scene.Frames) { trial.ReportFrames(frames.PerSecond, frames.Longest) },
	})
	if err != nil {
		return nil, err
	}
	return &App{app}, nil
}
