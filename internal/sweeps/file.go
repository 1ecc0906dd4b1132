package sweeps

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/stored"
	"saucerhunt/internal/textfile"
	"saucerhunt/results"
	"saucerhunt/uplink/trace"
)

const (
	formatVersion = 1
	sizeLimit     = 256 << 20
)

// A sumsFile is all that resuming and merging read.
type sumsFile struct {
	FormatVersion int                     `json:"format_version"`
	Version       string                  `json:"version"`
	Games         int                     `json:"games"`
	Seed          uint64                  `json:"seed"`
	Shard         string                  `json:"shard"`
	Axes          []storedAxis            `json:"axes"`
	Config        string                  `json:"config"`
	Traces        map[string]*trace.Trace `json:"traces,omitempty"`
	Checksum      string                  `json:"sums_sha256"`
	Sums          json.RawMessage         `json:"sums"`
}

type storedAxis struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// A saved is a sumsFile that has been read.
type saved struct {
	Experiment
	shard   Shard
	version string
	sums    json.RawMessage
}

func (j *Job) encode() ([]byte, error) {
	sums, err := j.sweep.Sums()
	if err != nil {
		return nil, err
	}
	file := sumsFile{
		FormatVersion: formatVersion, Version: j.version, Games: j.Games, Seed: j.Seed, Shard: j.shard.String(),
		Config: j.Grid.base(), Checksum: checksum(sums), Sums: sums,
	}
	for _, axis := range j.Grid.Varied() {
		file.Axes = append(file.Axes, storedAxis{axis.Key, textsOf(axis.Values)})
	}
	file.Traces = map[string]*trace.Trace{}
	for name, recording := range j.Grid.recordings() {
		file.Traces[name] = recording.Trace()
	}
	data, err := json.Marshal(file)
	return append(data, '\n'), err
}

func checksum(sums json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, sums) // what is not JSON fails the comparison
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

func decode(data []byte) (saved, error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return saved{}, err
	}
	return parse(text)
}

func parse(text string) (saved, error) {
	var file sumsFile
	if err := stored.Decode(text, formatVersion, &file); err != nil {
		return saved{}, err
	}
	if file.Checksum != checksum(file.Sums) {
		return saved{}, errors.New("is damaged: its sums do not match their checksum")
	}
	s := saved{Experiment: Experiment{Games: file.Games, Seed: file.Seed}, version: file.Version, sums: file.Sums}
	var err error
	if s.shard, err = ParseShard(file.Shard); err != nil {
		return saved{}, fmt.Errorf("is damaged: its shard %w", err)
	}
	recordings := configs.Recordings{}
	for name, recorded := range file.Traces {
		if recordings[name], err = game.NewRecording(recorded); err != nil {
			return saved{}, fmt.Errorf("has a trace that %w", err)
		}
	}
	var axes results.Axes
	for _, stored := range file.Axes {
		axis := results.Axis{Key: stored.Key}
		for _, value := range stored.Values {
			axis.Values = append(axis.Values, results.Value(strings.TrimSpace(value)))
		}
		axes = append(axes, axis)
	}
	if s.Grid, err = parseGrid(file.Config, axes, recordings); err != nil {
		return saved{}, fmt.Errorf("is damaged: %w", err)
	}
	return s, nil
}
