package scene

import "strings"

// A Key names a key or a gamepad button: "A", "Digit1", "Space", "PadA".
type Key string

// The keys with fixed meanings.
const (
	Enter         Key = "Enter"
	keySpace      Key = "Space"
	keyEscape     Key = "Escape"
	keyTab        Key = "Tab"
	keyUp         Key = "ArrowUp"
	keyDown       Key = "ArrowDown"
	keyLeft       Key = "ArrowLeft"
	keyRight      Key = "ArrowRight"
	keyFullScreen Key = "F11"

	PadA     Key = "PadA"
	PadB     Key = "PadB"
	PadX     Key = "PadX"
	PadY     Key = "PadY"
	PadLB    Key = "PadLB"
	PadRB    Key = "PadRB"
	PadLT    Key = "PadLT"
	PadRT    Key = "PadRT"
	PadStart Key = "PadStart"
	PadUp    Key = "PadUp"
	PadDown  Key = "PadDown"
	PadLeft  Key = "PadLeft"
	PadRight Key = "PadRight"
)

// onPad reports whether the key is a gamepad's.
func (k Key) onPad() bool { return strings.HasPrefix(string(k), "Pad") }

// Label returns the key as its cap shows it.
func (k Key) Label() string {
	labels := map[Key]string{
		keyEscape: "Esc", keyUp: "↑", keyDown: "↓", keyLeft: "←", keyRight: "→", "Minus": "-", "Equal": "=", "Period": ".", "Comma": ",",
		"Slash": "/", "Backslash": `\`, "Semicolon": ";", "Quote": "'", "Backquote": "`", "BracketLeft": "[", "BracketRight": "]",
	}
	if label, known := labels[k]; known {
		return label
	}
	return strings.TrimPrefix(strings.TrimPrefix(string(k), "Digit"), "Pad")
}

// Input is what the player did since the last frame.
type Input struct {
	// Keys lists the keys that went down, however briefly.
	Keys []Key
	// Held lists those that are down now. Stick is a gamepad's lean, from −1 at the left to 1.
	Held  []Key
	Stick float64
	// Taps are clicks and touches, each where it began. Touched means that the last was a touch.
	Taps    []Point
	Touched bool
	// Hover is where the mouse moved to, and Drag where it or a finger is held down.
	Hover, Drag *Point
	// Fingers are all that are down now.
	Fingers    []Point
	RightClick bool
	FocusLost  bool
}
