//go:build js

package main

import (
	"bytes"
	"context"

	"saucerhunt/arcade/browser"
	"saucerhunt/arcade/scene"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/replay"
)

// files is the scene.Files of a page.
type files struct{ gesture *browser.Gesture }

func (f files) Save(name string, contents []byte) { f.gesture.Download(name, contents) }

func (f files) Open(opened func(string, scene.Recorded, error)) {
	f.gesture.Choose(func(file browser.File) {
		recorded, err := read(file)
		opened(file.Name(), recorded, err)
	})
}

func read(file browser.File) (scene.Recorded, error) {
	data, err := file.Head(replay.SizeLimit + 1)
	if err != nil {
		return scene.Recorded{}, err
	}
	text, err := fileio.ReadTextFrom(bytes.NewReader(data), replay.SizeLimit)
	if err != nil {
		return scene.Recorded{}, err
	}
	if server.IsLog(text) {
		log, err := server.ParseLog(text)
		if err != nil {
			return scene.Recorded{}, err
		}
		return scene.Recorded{Log: new(log.Recording()), Unverified: log.Verify()}, nil
	}
	r, err := replay.Parse(text)
	if err != nil {
		return scene.Recorded{}, err
	}
	return scene.Recorded{Replay: &r, Unverified: r.Verify(context.Background())}, nil
}
