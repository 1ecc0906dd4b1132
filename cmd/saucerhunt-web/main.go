//go:build js

// Saucerhunt-web is the game in a browser. On a page of 'saucerhunt serve' it opens
// on that server's lobby, in a study it plays one trial, and on any other page it is Saucer Hunt and the target range with no server.
package main

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"syscall/js"

	"saucerhunt/arcade"
	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/results/exact"
)

func main() {
	if err := run(context.Background()); err != nil {
		js.Global().Call("fail", err.Error())
	}
}

func document() js.Value { return js.Global().Get("document") }

func run(ctx context.Context) error {
	mode := webclient.Mode(document().Get("documentElement").Get("dataset").Get("mode").String())
	if mode == webclient.InStudy {
		return playTrial(ctx)
	}
	setup, err := arcadeSetup(ctx)
	if err != nil {
		return err
	}
	options := arcade.Options{Setup: setup, Profile: arcade.BrowserProfile(), ParseRecording: parseRecording}
	if mode == webclient.Lobby {
		options.Open = arcade.Lobby()
		options.Server, err = serverOf(ctx)
	} else {
		options.Server, err = ownRange()
	}
	if err != nil {
		return err
	}
	app, err := arcade.New(ctx, options)
	if err != nil {
		return err
	}
	return show(ctx, app)
}

// arcadeSetup loads and calibrates the arcade preset.
func arcadeSetup(ctx context.Context) (*arcade.Setup, error) {
	config, err := configs.Load(hunt.DefaultConfig(), "arcade")
	if err != nil {
		return nil, err
	}
	knowledge, err := hunt.Learn(ctx, config, 0, nil)
	return &arcade.Setup{Config: config, Knowledge: knowledge}, err
}

func show(ctx context.Context, app *arcade.App) error {
	document().Call("getElementById", "status").Set("hidden", true)
	return app.Run(ctx, new(exact.Durations))
}

// relativeURL resolves a name against the page's address, so that a proxy can serve both under any path.
func relativeURL(name string) string {
	return js.Global().Get("URL").New(name, document().Get("baseURI")).Get("href").String()
}

func dialer(query string) netplay.Dialer {
	return netplay.WebSocket("ws" + strings.TrimPrefix(relativeURL(netplay.SocketPath+query), "http"))
}

func serverOf(ctx context.Context) (arcade.Server, error) {
	dial := dialer("")
	menu, err := netplay.FetchMenu(ctx, dial)
	if err != nil {
		return arcade.Server{}, err
	}
	place := fmt.Sprintf("On the server at %s, over WebSocket", js.Global().Get("location").Get("host"))
	return arcade.Server{Name: "Back to the server", Place: place, Dial: dial, Menu: menu, First: menu.Default(0)}, nil
}

// ownRange starts a server of the target range inside the page. It runs until the page closes.
func ownRange() (arcade.Server, error) {
	config, err := configs.Load(netplay.DefaultRangeConfig(), "range")
	if err != nil {
		return arcade.Server{}, err
	}
	g, err := netplay.NewRange(config)
	if err != nil {
		return arcade.Server{}, err
	}
	var last atomic.Pointer[server.Log]
	menu := netplay.NewMenu(g)
	local := server.New(server.Options{Menu: menu, NextGame: arcade.RandomGame, Ended: func(log server.Log) { last.Store(&log) }})
	return arcade.Server{
		Name: g.Name(), Place: "On a server inside this page", Dial: local.Dial, Menu: menu, First: menu.Default(0),
		LastLog: func() func() ([]byte, error) {
			if log := last.Load(); log != nil {
				return log.Encode
			}
			return nil
		},
	}, nil
}
