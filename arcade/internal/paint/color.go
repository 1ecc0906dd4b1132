package paint

// A Color has premultiplied components from 0 to 1.
type Color struct{ R, G, B, A float32 }

// A Hue is an opaque colour written as 0xRRGGBB, so that a palette can be constants.
type Hue uint32

// Color returns the hue at full strength.
func (h Hue) Color() Color {
	return Color{float32(h>>16&0xff) / 255, float32(h>>8&0xff) / 255, float32(h&0xff) / 255, 1}
}

// Alpha returns the hue at an opacity from 0 to 1.
func (h Hue) Alpha(opacity float64) Color { return h.Color().Alpha(opacity) }

// Additive returns the hue as an additive colour, which brightens what is behind it.
func (h Hue) Additive(strength float64) Color {
	light := h.Alpha(strength)
	light.A = 0
	return light
}

// Alpha returns the colour with its opacity multiplied by a share from 0 to 1.
func (c Color) Alpha(opacity float64) Color {
	k := float32(min(max(opacity, 0), 1))
	return Color{c.R * k, c.G * k, c.B * k, c.A * k}
}
