// Package scene is the arcade game without its window: which screen is shown, what
// each press does, and what there is to show. It reads no device and draws
// nothing, so ordinary tests can play it.
package scene

import (
	"math/rand/v2"
	"slices"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/game"
	"saucerhunt/headless/campaign"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/replay"
)

// Options says what to play, and connects the game to its surroundings.
type Options struct {
	Setup Setup
	// Campaign is the config of Invasion, or nil for the preset.
	Campaign *campaign.Config
	// OwnNetwork means that the user named a network for this run. The saved one is then neither used nor changed.
	OwnNetwork bool
	// NextGame picks the saucers of each new round.
	NextGame func() game.ID
	// ContendedSetup returns a setup in which commands compete for the uplink. The side-by-side screen uses it when they do not in Setup.
	ContendedSetup func() (Setup, error)
	// LearnLink does as hunt.LearnLink.
	LearnLink func(hunt.Config, hunt.Knowledge) (hunt.LinkKnowledge, error)
	// Background runs LearnLink and ContendedSetup without waiting for them. If it is nil, the window waits.
	Background func(work func())
	Store      *profile.Store
	Now        func() time.Time
	// Saved is called for each replay that is saved.
	Saved func(path string, r replay.Any)

	// Server, if it has a Name, gets a button on the title screen.
	Server Server
	// NoQuit removes the Quit button, as in a browser.
	NoQuit bool
	// Files is nil where replays are saved in a folder.
	Files Files

	// Open shows the first screen. If it is nil, that is the title screen.
	Open func(*App) error
}

// A Screen is what the window shows, such as the Title or a Round. The table in arcade/screens.go says how each is drawn.
// A game's screen may also implement playScreen, aimingScreen and closingScreen.
type Screen interface {
	// Name returns the screen's part of the window's title.
	Name() string
	// Buttons returns the screen's buttons, laid out for the current page.
	Buttons() []Button
	// Focus returns the index of the button that Enter would press.
	Focus() int
	// update handles one frame's input, and advances the screen by the frame's time.
	update(Input, time.Duration)
}

// A playScreen is one on which a person plays. While it is shown, held keys do not repeat and warnings wait.
type playScreen interface {
	// press advances the game by some time, and then fires or steers by the input. It reports false, and does nothing, unless the game is under way.
	press(in Input, after time.Duration) bool
}

// An aimingScreen is one on which the pointer is a crosshair.
type aimingScreen interface{ aiming() }

// A closingScreen has something to save if the window closes while it is shown.
type closingScreen interface{ windowClosing() }

// An App is the whole game.
type App struct {
	Screen   Screen
	Settings profile.Settings
	// Clock is the time since the start, for things that move on their own.
	Clock time.Duration
	// Page is the window's size, which the screens are laid out for.
	Page Page
	// Device is the input device that was used last.
	Device Device
	// NoFullScreen means that the window cannot fill the screen, and NoF11 that the key belongs to a browser.
	NoFullScreen, NoF11 bool
	// Done means that the player has quit.
	Done bool

	options               Options
	setup                 Setup
	defaultKeys           map[Action]Key
	networkBeforeTight    game.NetworkConfig
	otherPolicy           game.PolicyName // the policy that FIFO is compared with
	links, contendedLinks learnedLinks
	notices               []string
	noticeShown           time.Duration
	cues                  []Cue
	lobby                 *Lobby           // nil until it is first opened
	session               *netplay.Session // the latest network game
	overlay               bool
	campaign              *Campaign // nil until it is first opened
	// inLaboratory means that the title screen shows its second menu.
	inLaboratory bool
	trial        *Trial // nil outside a study
	// tasks come from other goroutines, and run at the next update.
	tasks chan func()
}

func newApp(options Options) *App {
	const maxTasks = 16
	if options.Background == nil {
		options.Background = func(work func()) { work() }
	}
	return &App{
		Settings: options.Store.Settings(), Page: usualPage(),
		options: options, defaultKeys: defaultKeys(), tasks: make(chan func(), maxTasks),
	}
}

// New returns the game on its first screen.
func New(options Options) (*App, error) {
	a := newApp(options)
	a.setup = options.Setup
	a.networkBeforeTight = a.network()
	a.otherPolicy = game.Priority
	a.links = learnedLinks{a.network(): a.setup.LinkKnowledge}
	a.contendedLinks = learnedLinks{}
	network := a.network()
	if saved := a.Settings.Network; saved != nil && !options.OwnNetwork {
		network = saved.ApplyTo(network)
	}
	a.setNetwork(network)
	if options.Open != nil {
		return a, options.Open(a)
	}
	a.showTitle()
	return a, nil
}

// After a stall the game waits for the player, rather than leap ahead.
const longestFrame = 250 * time.Millisecond

// Press handles a press that comes so long after the last Update or Press, and reports whether it did. It takes only those that
// fire or steer in a game under way; any other must go to the next Update. So a shot's time does not depend on the frame rate.
func (a *App) Press(in Input, elapsed time.Duration) (_ []Cue, taken bool) {
	reserved := func(key Key) bool {
		return slices.Contains([]Key{keyEscape, keyTab, keyFullScreen, a.keyFor(pauseAction)}, key) || key == OverlayKey && !a.isBound(key)
	}
	inTopStrip := func(tap Point) bool { return tap.Y < HUDHeight }
	screen, playing := a.Screen.(playScreen)
	if !playing || slices.ContainsFunc(in.Keys, reserved) || slices.ContainsFunc(in.Taps, inTopStrip) {
		return nil, false
	}
	elapsed = min(elapsed, longestFrame)
	a.cues, a.Device = nil, a.Device.after(in)
	if taken = screen.press(in, elapsed); taken {
		a.Clock += elapsed
	}
	return a.cues, taken
}

// Update handles one frame's input and moves time on. It returns the sounds to play.
func (a *App) Update(in Input, elapsed time.Duration) []Cue {
	elapsed = min(elapsed, longestFrame)
	a.cues = nil
	a.Clock += elapsed
	a.updateNotices(elapsed)
	for len(a.tasks) > 0 {
		task := <-a.tasks
		task()
	}
	a.Device = a.Device.after(in)
	if slices.Contains(in.Keys, keyFullScreen) {
		a.SetFullScreen(!a.Settings.FullScreen)
	}
	// A tap can change a menu, so a menu gets its taps one at a time.
	for len(in.Taps) > 1 && !a.Playing() {
		a.Screen.update(Input{Taps: in.Taps[:1]}, 0)
		in.Taps = in.Taps[1:]
	}
	a.Screen.update(in, elapsed)
	return a.cues
}

// updateNotices collects new warnings, and removes the one on screen when its time is up.
func (a *App) updateNotices(elapsed time.Duration) {
	const noticeTime = 7 * time.Second
	a.notices = append(a.notices, a.options.Store.TakeWarnings()...)
	if a.Notice() == "" {
		return
	}
	a.noticeShown += elapsed
	if a.noticeShown >= noticeTime {
		a.notices = a.notices[1:]
		a.noticeShown = 0
	}
}

// runOnNextUpdate queues a task. Any goroutine may call it.
func (a *App) runOnNextUpdate(task func()) { a.tasks <- task }

// SetFullScreen changes the setting, as when the window has entered or left full screen by other means.
func (a *App) SetFullScreen(on bool) {
	if a.Settings.FullScreen != on {
		a.changeSettings(func(s *profile.Settings) { s.FullScreen = on })
	}
}

// Warn queues a notice, to be shown for some seconds.
func (a *App) Warn(notice string) { a.notices = append(a.notices, notice) }

// Notice returns the warning to show, or "". Warnings wait until a round is over.
func (a *App) Notice() string {
	if a.Playing() || len(a.notices) == 0 {
		return ""
	}
	return a.notices[0]
}

// Playing reports whether a person is playing a game on the current screen.
func (a *App) Playing() bool {
	_, playing := a.Screen.(playScreen)
	return playing
}

// Aiming reports whether the pointer should be a crosshair.
func (a *App) Aiming() bool {
	_, aiming := a.Screen.(aimingScreen)
	return aiming
}

// Close saves or leaves a game that is under way. Call it when the window closes.
func (a *App) Close() {
	if screen, ok := a.Screen.(closingScreen); ok {
		screen.windowClosing()
	}
	if a.session != nil {
		a.session.Close()
	}
}

// Setup returns what the next round will be played on.
func (a *App) Setup() Setup { return a.setup }

func (a *App) playSounds(cues ...Cue) { a.cues = append(a.cues, cues...) }

func (a *App) quit() { a.Done = true }

// changeSettings edits the settings and saves them.
func (a *App) changeSettings(edit func(*profile.Settings)) {
	edit(&a.Settings)
	a.options.Store.SaveSettings(a.Settings)
}

// RandomGame picks a game at random, with a seed that is short enough to type.
func RandomGame() game.ID { return game.ID{Seed: rand.Uint64N(1e9), Number: 1} }
