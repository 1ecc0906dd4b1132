package replay

import (
	"fmt"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/fileio"
	"saucerhunt/uplink"
	"saucerhunt/uplink/trace"
	"saucerhunt/weapons"
)

// This file has what the replays of both games share.

// Any is a Replay or an Invasion.
type Any interface {
	// Encode returns the contents of its file.
	Encode() ([]byte, error)
	Score() weapons.Points
}

// Save writes a replay, whole or not at all.
func Save(r Any, path string) error {
	contents, err := r.Encode()
	if err != nil {
		return err
	}
	return fileio.Write(path, contents)
}

// traceName is stored in place of a path, which is the player's own business.
const traceName = "recorded"

// takeTrace returns a network's trace, if it has one, and makes the network name that.
func takeTrace(network *game.NetworkConfig) *trace.Trace {
	if network.Trace == "" || network.Recording == nil {
		return nil
	}
	network.Config = network.WithoutReading()
	network.Trace = traceName
	return trace.Of(network.Recording)
}

func parseConfig[C configs.Config](defaults C, lines []string, stored *trace.Trace) (_ C, err error) {
	recordings := configs.Recordings{}
	if stored != nil {
		if recordings[traceName], err = stored.Recording(); err != nil {
			return defaults, fmt.Errorf("has a trace that %w", err)
		}
	}
	grid, err := configs.ParseRecorded(defaults, "its config", strings.Join(lines, "\n"), recordings)
	return grid.Base, err
}

// encodeExits gives the number of each command that left the queue, negative if it was dropped.
func encodeExits(exits []uplink.Exit) (numbers []int64) {
	for _, exit := range exits {
		number := int64(exit.Number)
		if exit.Dropped {
			number = -number
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func decodeExits(numbers []int64) (exits []uplink.Exit) {
	for _, number := range numbers {
		exits = append(exits, uplink.Exit{Number: uint64(max(number, -number)), Dropped: number < 0})
	}
	return exits
}
