//go:build js

package main

import (
	"bytes"
	"context"

	"saucerhunt/arcade"
	"saucerhunt/internal/fileio"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/replay"
)

// parseRecording reads a round's replay or a server's log, and verifies it.
func parseRecording(data []byte) (arcade.Recording, error) {
	text, err := fileio.ReadTextFrom(bytes.NewReader(data), replay.SizeLimit)
	if err != nil {
		return arcade.Recording{}, err
	}
	if server.IsLog(text) {
		log, err := server.ParseLog(text)
		if err != nil {
			return arcade.Recording{}, err
		}
		return arcade.Recording{Log: new(log.Recording()), Unverified: log.Verify()}, nil
	}
	if replay.IsInvasion(text) {
		r, err := replay.ParseInvasion(text)
		if err != nil {
			return arcade.Recording{}, err
		}
		return arcade.Recording{Invasion: r, Unverified: r.Verify()}, nil
	}
	r, err := replay.Parse(text)
	if err != nil {
		return arcade.Recording{}, err
	}
	return arcade.Recording{Replay: &r, Unverified: r.Verify(context.Background())}, nil
}
