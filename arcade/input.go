package arcade

import (
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"saucerhunt/arcade/internal/paint"
	"saucerhunt/arcade/internal/scene"
)

// devices turns the keyboard, mouse, touch screen and gamepads into scene.Input.
// It asks for presses, so a tap between two frames counts. What is held is only for steering.
type devices struct {
	focused bool
	cursor  point
	// held is the last key pressed. If it is an arrow or the period, it repeats at repeatAt.
	held     ebiten.Key
	repeatAt time.Time
}

func (d *devices) read(canvas *paint.Canvas, now time.Time, repeats bool) scene.Input {
	var in scene.Input
	focused := ebiten.IsFocused()
	in.FocusLost = d.focused && !focused
	d.focused = focused
	in.Keys = append(d.keyboard(now, repeats), d.gamepads()...)

	cursor := canvas.OnPage(ebiten.CursorPositionF())
	// The first reading is only the mouse's starting position, and is not a move.
	if cursor != d.cursor && d.cursor.X > 0 {
		in.Hover = &cursor
	}
	d.cursor = cursor
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		in.Drag = &cursor
	}
	for _, touch := range ebiten.AppendTouchIDs(nil) {
		in.Drag = new(canvas.OnPage(ebiten.TouchPositionF(touch)))
		in.Fingers = append(in.Fingers, *in.Drag)
	}
	in.RightClick = inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonRight)
	in.Held, in.Stick = steering()
	return in
}

// steering returns the keys and the gamepads' arrows that are down, and the lean of their sticks.
func steering() (held []scene.Key, stick float64) {
	for _, key := range inpututil.AppendPressedKeys(nil) {
		held = append(held, nameOf(key))
	}
	for _, pad := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(pad) {
			stick += ebiten.GamepadAxisValue(pad, 0)
			continue
		}
		stick += ebiten.StandardGamepadAxisValue(pad, ebiten.StandardGamepadAxisLeftStickHorizontal)
		for _, button := range inpututil.AppendPressedStandardGamepadButtons(pad, nil) {
			held = append(held, padKey(button))
		}
	}
	return held, stick
}

func (d *devices) keyboard(now time.Time, repeats bool) []scene.Key {
	const firstRepeat, nextRepeat = 350 * time.Millisecond, 70 * time.Millisecond
	var keys []scene.Key
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		// Ebiten reports these as well as the left or right key that was pressed.
		if slices.Contains([]ebiten.Key{ebiten.KeyAlt, ebiten.KeyControl, ebiten.KeyShift, ebiten.KeyMeta}, key) {
			continue
		}
		keys = append(keys, nameOf(key))
		d.held, d.repeatAt = key, now.Add(firstRepeat)
	}
	repeating := slices.Contains([]ebiten.Key{ebiten.KeyUp, ebiten.KeyDown, ebiten.KeyLeft, ebiten.KeyRight, ebiten.KeyPeriod}, d.held)
	if repeats && repeating && ebiten.IsKeyPressed(d.held) && now.After(d.repeatAt) {
		keys = append(keys, nameOf(d.held))
		d.repeatAt = now.Add(nextRepeat)
	}
	return keys
}

// nameOf names a letter by the keyboard's layout, and any other key by its place.
func nameOf(key ebiten.Key) scene.Key {
	if letter := strings.ToUpper(ebiten.KeyName(key)); len(letter) == 1 && letter >= "A" && letter <= "Z" {
		return scene.Key(letter)
	}
	switch name := key.String(); {
	case key == ebiten.KeyNumpadEnter:
		return scene.Enter
	case key >= ebiten.KeyNumpad0 && key <= ebiten.KeyNumpad9:
		return scene.Key(strings.Replace(name, "Numpad", "Digit", 1))
	default:
		return scene.Key(name)
	}
}

func (d *devices) gamepads() []scene.Key {
	var keys []scene.Key
	for _, pad := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(pad) {
			// For a pad with an unknown layout, the buttons are mapped by their numbers.
			unknown := []scene.Key{scene.PadA, scene.PadB, scene.PadX, scene.PadY, scene.PadLB, scene.PadRB, scene.PadLT, scene.PadRT, scene.PadDown, scene.PadStart}
			for _, button := range inpututil.AppendJustPressedGamepadButtons(pad, nil) {
				if int(button) < len(unknown) {
					keys = append(keys, unknown[button])
				}
			}
			continue
		}
		for _, button := range inpututil.AppendJustPressedStandardGamepadButtons(pad, nil) {
			if key := padKey(button); key != "" {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func padKey(button ebiten.StandardGamepadButton) scene.Key {
	return map[ebiten.StandardGamepadButton]scene.Key{
		ebiten.StandardGamepadButtonRightBottom:      scene.PadA,
		ebiten.StandardGamepadButtonRightRight:       scene.PadB,
		ebiten.StandardGamepadButtonRightLeft:        scene.PadX,
		ebiten.StandardGamepadButtonRightTop:         scene.PadY,
		ebiten.StandardGamepadButtonFrontTopLeft:     scene.PadLB,
		ebiten.StandardGamepadButtonFrontTopRight:    scene.PadRB,
		ebiten.StandardGamepadButtonFrontBottomLeft:  scene.PadLT,
		ebiten.StandardGamepadButtonFrontBottomRight: scene.PadRT,
		ebiten.StandardGamepadButtonCenterRight:      scene.PadStart,
		ebiten.StandardGamepadButtonLeftTop:          scene.PadUp,
		ebiten.StandardGamepadButtonLeftBottom:       scene.PadDown,
		ebiten.StandardGamepadButtonLeftLeft:         scene.PadLeft,
		ebiten.StandardGamepadButtonLeftRight:        scene.PadRight,
	}[button]
}
