package scene

import (
	"time"

	"saucerhunt/labs/netplay"
)

// A networkGame supplies the screens of one of the games that a server can run.
type networkGame interface {
	// lobbyHint says in one sentence how to play.
	lobbyHint(*App) string
	// online returns the screen for playing the game. The screen embeds the Online.
	online(*Online) (onlineScreen, error)
	// logViewer returns the screen for watching a server's log. The screen embeds the Viewer.
	logViewer(*Viewer, netplay.Recording) (Screen, error)
}

// An onlineScreen is an Online together with one game's own state.
type onlineScreen interface {
	Screen
	// shoot sends presses to the server. They answer the picture that the player last saw.
	shoot(client *netplay.Client, now time.Duration, in Input)
	// look reads the picture to draw.
	look(client *netplay.Client, now time.Duration)
}

// networkGameOf is the one place that tells a server's games apart.
func networkGameOf(g netplay.Game) networkGame {
	if g.Range != nil {
		return rangeGame{}
	}
	return huntGame{}
}
