package scene

import (
	"fmt"
	"slices"
)

// A Device is what the player is playing with. Hints name only its controls.
type Device int

// The devices. A mouse counts as part of the keyboard.
const (
	Keyboard Device = iota
	Touch
	Gamepad
)

// after returns the device that made the input's presses, or d if there are none.
func (d Device) after(in Input) Device {
	switch {
	case slices.ContainsFunc(in.Keys, Key.onPad):
		return Gamepad
	case in.Touched:
		return Touch
	case len(in.Keys)+len(in.Taps) > 0:
		return Keyboard
	}
	return d
}

// pick returns the words for the device.
func (d Device) pick(keyboard, touch, gamepad string) string {
	return [...]string{Keyboard: keyboard, Touch: touch, Gamepad: gamepad}[d]
}

// Prompt returns the label of an action's key or button, or "" on a touch screen.
func (a *App) Prompt(action Action) string {
	return a.Device.pick(a.keyFor(action).Label(), "", padButtonFor(action).Label())
}

// FiringHint says how to fire in Saucer Hunt.
func (a *App) FiringHint() string {
	if a.Device == Touch {
		return "Tap a card to fire it, or the sky to fire all."
	}
	return fmt.Sprintf("Fire with a card's %s. %s fires all at once.", a.Device.pick("key", "", "button"), a.Prompt(fireAllAction))
}

// AimingHint says how to shoot on the target range.
func (a *App) AimingHint() string {
	return a.Device.pick("Click the target", "Tap the target", "A gamepad cannot aim: click or tap the target") + ", as near to its centre as you can."
}

// PausingHint says how to pause a round.
func (a *App) PausingHint() string {
	if a.Device == Touch {
		return "The top right corner pauses."
	}
	return a.Prompt(pauseAction) + " pauses."
}

// LeavingHint says how to leave a game on a server.
func (a *App) LeavingHint() string {
	return a.Device.pick(keyEscape.Label(), "The cross in the corner", PadStart.Label()) + " leaves."
}
