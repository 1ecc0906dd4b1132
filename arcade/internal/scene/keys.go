package scene

import (
	"fmt"
	"time"

	"saucerhunt/arcade/internal/profile"
	"saucerhunt/internal/prose"
	"saucerhunt/weapons"
)

// An Action is something that a key can be bound to. Settings store it by this name.
type Action string

// The actions other than firing one weapon.
const (
	fireAllAction Action = "fire_all"
	pauseAction   Action = "pause"
)

// FireAction is the action that fires a weapon.
func FireAction(id weapons.ID) Action { return Action(fmt.Sprint("weapon_", id+1)) }

// defaultKeys has the top row of the keyboard for the first twelve weapons.
// Any more are fired by their cards, or all together.
func defaultKeys() map[Action]Key {
	keys := map[Action]Key{fireAllAction: keySpace, pauseAction: "P"}
	for i, key := range []Key{"Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9", "Digit0", "Minus", "Equal"} {
		keys[FireAction(weapons.ID(i))] = key
	}
	return keys
}

func padButtonFor(action Action) Key {
	for i, button := range []Key{PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadUp, PadRight, PadDown, PadLeft} {
		if action == FireAction(weapons.ID(i)) {
			return button
		}
	}
	return map[Action]Key{fireAllAction: PadRT, pauseAction: PadStart}[action]
}

// keyFor returns the key that is bound to an action, or "".
func (a *App) keyFor(action Action) Key {
	if key, changed := a.Settings.Keys[string(action)]; changed {
		return Key(key)
	}
	return a.defaultKeys[action]
}

func (a *App) isBound(key Key) bool {
	for action := range a.defaultKeys {
		if a.keyFor(action) == key {
			return true
		}
	}
	return false
}

// bind gives the action a key. If another action had that key, the two swap keys.
func (a *App) bind(action Action, key Key) {
	a.changeSettings(func(s *profile.Settings) {
		if s.Keys == nil {
			s.Keys = map[string]string{}
		}
		old := a.keyFor(action)
		for other := range a.defaultKeys {
			if a.keyFor(other) == key {
				s.Keys[string(other)] = string(old)
			}
		}
		s.Keys[string(action)] = string(key)
	})
}

// keysScreen is the screen for changing the key bindings.
type keysScreen struct {
	buttonMenu
	app *App
	// listening is the action that the next key will be bound to, if any.
	listening Action
}

// Name implements Screen.
func (*keysScreen) Name() string { return "Keys" }

// Buttons implements Screen.
func (k *keysScreen) Buttons() []Button {
	a := k.app
	var buttons []Button
	add := func(label string, action Action) {
		button := Button{Label: label, Value: a.keyFor(action).Label(), press: func() { k.listening = action }}
		button.Help = a.Device.pick("Select this, then press its new key.", "Tap this, then press its new key on a keyboard.", "Select this, then press its new key on a keyboard.") +
			prose.Either(action == fireAllAction, "", " Invasion uses the same keys.")
		if k.listening == action {
			button.Value, button.Help = "press…", a.Device.pick("Esc", "A tap", "B")+" keeps the old key."
		}
		if button.Value != "" {
			buttons = append(buttons, button)
		}
	}
	for i, weapon := range a.setup.Weapons {
		add(weapon.Name, FireAction(weapons.ID(i)))
	}
	add("Fire all", fireAllAction)
	add("Pause", pauseAction)
	buttons = append(buttons,
		Button{Label: "Reset all keys", press: func() { a.changeSettings(func(s *profile.Settings) { s.Keys = nil }) }},
		Button{Label: "Back", Hotkey: keyEscape, press: a.showSettings})
	return a.Page.Form().arrange(buttons)
}

func (k *keysScreen) update(in Input, _ time.Duration) {
	switch {
	case k.listening == "":
		k.handle(k.app, k.Buttons(), in, k.app.showSettings)
	case len(in.Keys) > 0:
		if key := in.Keys[0]; key != keyEscape && key != keyFullScreen && !key.onPad() {
			k.app.bind(k.listening, key)
		}
		k.listening = ""
	case len(in.Taps) > 0:
		k.listening = ""
	}
}
