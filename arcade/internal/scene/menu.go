package scene

import (
	"slices"

	"saucerhunt/internal/lists"
)

// A Button is something to press, or a value to adjust.
type Button struct {
	Area         Rect
	Label, Value string
	// Help explains the button while it has the focus.
	Help   string
	Hotkey Key
	// Leading marks one that most players want. One that is Barred does nothing.
	Leading, Barred bool
	// A Checkbox is switched on if it is Chosen.
	Checkbox, Chosen bool

	press  func()
	adjust func(step int)
}

// Adjustable reports whether left and right change the button's value.
func (b Button) Adjustable() bool { return b.adjust != nil }

// ValueArea is where an adjustable button shows its value. A tap on its left half steps down.
func (b Button) ValueArea() Rect {
	const labelWidth = 124
	value := b.Area
	value.TakeLeft(min(labelWidth, value.W/2), 0)
	return value.TakeRight(min(value.W, 220), 0)
}

// A buttonMenu moves the focus over a screen's buttons, for any kind of input. Every screen embeds one.
type buttonMenu struct{ focus int }

// Focus returns the index of the button that Enter would press.
func (m *buttonMenu) Focus() int { return m.focus }

// handle acts on the input. It stops at the first press, which may have changed the screen.
func (m *buttonMenu) handle(app *App, buttons []Button, in Input, back func()) {
	m.focus = min(m.focus, len(buttons)-1) // a page of another size may have fewer
	at := func(p Point) int { return slices.IndexFunc(buttons, func(b Button) bool { return b.Area.Contains(p) }) }
	if in.Hover != nil && at(*in.Hover) >= 0 {
		m.focus = at(*in.Hover)
	}
	for _, tap := range in.Taps {
		if i := at(tap); i >= 0 {
			step := 1
			if value := buttons[i].ValueArea(); value.Contains(tap) && tap.X < value.At(0.5, 0).X {
				step = -1
			}
			m.focus = i
			activate(app, buttons[i], step)
			return
		}
	}
	for _, key := range in.Keys {
		if m.handleKey(app, buttons, key, back) {
			return
		}
	}
}

func (m *buttonMenu) handleKey(app *App, buttons []Button, key Key, back func()) (pressed bool) {
	if i := slices.IndexFunc(buttons, func(b Button) bool { return b.Hotkey == key }); i >= 0 {
		activate(app, buttons[i], 1)
		return true
	}
	step := 1
	if slices.Contains([]Key{keyUp, PadUp, keyLeft, PadLeft}, key) {
		step = -1
	}
	focused := buttons[m.focus]
	switch key {
	case Enter, keySpace, PadA, PadStart:
		activate(app, focused, 1)
		return true
	case keyEscape, PadB:
		back()
		return true
	case keyLeft, keyRight, PadLeft, PadRight:
		if focused.Adjustable() {
			activate(app, focused, step)
			return true
		}
		fallthrough
	case keyUp, keyDown, PadUp, PadDown:
		m.focus = lists.Around(m.focus, step, len(buttons))
		app.playSounds(Cue{Sound: MoveSound})
	default:
	}
	return false
}

func activate(app *App, button Button, step int) {
	if button.Barred {
		app.playSounds(Cue{Sound: MisfireSound})
		return
	}
	app.playSounds(Cue{Sound: SelectSound})
	if button.Adjustable() {
		button.adjust(step)
	} else {
		button.press()
	}
}

// movesOrPresses reports whether a key has a meaning in every menu.
func movesOrPresses(key Key) bool {
	return slices.Contains([]Key{Enter, keySpace, keyUp, keyDown, keyLeft, keyRight}, key)
}
