package scene

import (
	"runtime"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless/hunt"
	"saucerhunt/headless/runner"
)

// Learning is the screen that shows while a policy learns in the background.
type Learning struct {
	buttonMenu
	app *App
	// back is the screen to return to if the player will not wait.
	back Screen
	// done gets what to do next.
	done chan func()
}

// whileLearning runs learn in the background, and then on the window's own goroutine what that returns. learn must not touch the App.
func (a *App) whileLearning(learn func() (then func())) {
	l := &Learning{app: a, back: a.Screen, done: make(chan func(), 1)}
	if earlier, learning := a.Screen.(*Learning); learning {
		l.back = earlier.back
	}
	a.Screen = l
	a.options.Background(func() { l.done <- learn() })
	l.update(Input{}, 0)
}

// Name implements Screen.
func (*Learning) Name() string { return "Learning" }

// Buttons implements Screen.
func (l *Learning) Buttons() []Button {
	return l.app.Page.Form().arrange([]Button{{Label: "Back", Help: "The policy is playing games to learn this network. Yours starts when it is done.", press: l.leave}})
}

func (l *Learning) leave() {
	l.app.Screen = l.back
	if l.back == nil {
		l.app.showTitle()
	}
}

func (l *Learning) update(in Input, _ time.Duration) {
	select {
	case then := <-l.done:
		then()
	default:
		l.handle(l.app, l.Buttons(), in, l.leave)
	}
}

// learnedLinks caches what its policy has learned of each network, for one set of weapons.
type learnedLinks map[game.NetworkConfig]hunt.LinkKnowledge

// apply returns the setup with what has been learned of its network, if anything has.
func (known learnedLinks) apply(setup Setup) Setup {
	learned, found := known[setup.Config.Network]
	if !found {
		return setup
	}
	setup.LinkKnowledge = learned
	return setup.resolved()
}

// withLinkLearned passes on the setup, once its policy has learned its network, if it must.
// That can take seconds, so it waits until a game is to be played.
func (a *App) withLinkLearned(known learnedLinks, setup Setup, use func(Setup)) {
	network := setup.Config.Network
	if _, found := known[network]; found || !hunt.PolicyNamed(network.Policy).LearnsLink() {
		use(known.apply(setup))
		return
	}
	learn := a.options.LearnLink
	a.whileLearning(func() func() {
		learned, err := learn(setup.Config, setup.Knowledge)
		return func() {
			if err != nil {
				a.Warn("The policy could not learn this network: " + err.Error())
				use(setup)
				return
			}
			known[network] = learned
			use(known.apply(setup))
		}
	})
}

// Yielding returns a progress function that pauses the work now and then. A browser draws no frame while any goroutine is running.
func Yielding() func(runner.Progress) {
	const work, pause = 12 * time.Millisecond, time.Millisecond
	last := time.Now()
	return func(runner.Progress) {
		if runtime.GOARCH == "wasm" && time.Since(last) > work {
			time.Sleep(pause)
			last = time.Now()
		}
	}
}
