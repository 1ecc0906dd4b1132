//go:build !js

package arcade

import "github.com/hajimehoshi/ebiten/v2"

func setTitle(title string) { ebiten.SetWindowTitle(title) }
