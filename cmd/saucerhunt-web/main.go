//go:build js

// Saucerhunt-web is the game in a browser. On a page of 'saucerhunt serve' it opens
// on that server's lobby, and on any other it is Saucer Hunt with no server.
package main

import (
	"context"
	"fmt"
	"strings"
	"syscall/js"
	"time"

	"saucerhunt/headless"
	"saucerhunt/internal/arcade"
	"saucerhunt/internal/arcade/profile"
	"saucerhunt/internal/arcade/scene"
	"saucerhunt/netplay"
	"saucerhunt/replay"
	"saucerhunt/results"
)

func main() {
	if err := run(context.Background(), js.Global().Get("document")); err != nil {
		js.Global().Call("fail", err.Error())
	}
}

func run(ctx context.Context, document js.Value) error {
	setup, err := scene.Calibrated(ctx, "arcade")
	if err != nil {
		return err
	}
	options := scene.Options{
		Setup: setup, Endless: true, Now: time.Now, Contest: scene.Contest(ctx),
		// With no folder, scores and settings last as long as the page.
		Store: profile.Open("", "", func(string) {}), Saved: func(string, replay.Replay) {},
		NextGame: scene.FreshGame,
		Learn: func(config headless.Config) (headless.Knowledge, error) {
			return headless.Learn(ctx, config, headless.Options{})
		},
	}
	if document.Get("documentElement").Get("dataset").Get("server").String() == "yes" {
		if options.Server, err = serverOf(ctx, document); err != nil {
			return err
		}
		options.Join = true
	}
	document.Call("getElementById", "status").Set("hidden", true)
	return arcade.Run(ctx, scene.New(options), new(results.Durations))
}

// serverOf finds the socket beside the page, so that a proxy can put both under any path.
func serverOf(ctx context.Context, document js.Value) (scene.Server, error) {
	socket := js.Global().Get("URL").New(netplay.SocketPath, document.Get("baseURI"))
	dial := netplay.WebSocket("ws" + strings.TrimPrefix(socket.Get("href").String(), "http"))
	menu, err := netplay.FetchMenu(ctx, dial)
	if err != nil {
		return scene.Server{}, err
	}
	place := fmt.Sprintf("On the server at %s, over WebSocket", socket.Get("host"))
	return scene.Server{Name: "Back to the server", Place: place, Dial: dial, Menu: menu, First: menu.Default(0)}, nil
}
