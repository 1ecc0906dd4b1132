package sweeps

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/fileio"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/prose"
	"saucerhunt/results/vary"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
)

const (
	formatVersion = 2
	// sizeLimit holds the sums of the largest grid, and the traces that format 1 kept beside them.
	sizeLimit = 2000 << 20
)

// A sumsFile, and the traces that it names, are all that resuming and merging read.
type sumsFile struct {
	FormatVersion int    `json:"format_version"`
	Version       string `json:"version"`
	// Revision is missing from format 1, whose games are of the first.
	Revision game.Revision `json:"rules_revision"`
	Games    int           `json:"games"`
	Seed     uint64        `json:"seed"`
	Shard    string        `json:"shard"`
	Axes     []storedAxis  `json:"axes"`
	Config   string        `json:"config"`
	// Copies has each trace's path in the folder, by its name. Format 1 has the Traces themselves.
	Copies   map[string]string       `json:"trace_copies,omitempty"`
	Traces   map[string]*trace.Trace `json:"traces,omitempty"`
	Checksum string                  `json:"sums_sha256"`
	Sums     json.RawMessage         `json:"sums"`
}

type storedAxis struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// A saved is the contents of a sumsFile, parsed and checked.
type saved struct {
	Experiment
	shard    Shard
	version  string
	revision game.Revision
	sums     json.RawMessage
}

func (j *Job) encode() ([]byte, error) {
	sums, err := j.sweep.Sums()
	if err != nil {
		return nil, err
	}
	file := sumsFile{
		FormatVersion: formatVersion, Version: j.version, Revision: j.revision, Games: j.Games, Seed: j.Seed, Shard: j.shard.String(),
		Config: j.Grid.base(), Copies: j.Grid.TraceCopies(), Checksum: checksum(sums), Sums: sums,
	}
	for _, axis := range j.Grid.Varied() {
		file.Axes = append(file.Axes, storedAxis{axis.Key, axis.Texts()})
	}
	data, err := json.Marshal(file)
	return append(data, '\n'), err
}

func checksum(sums json.RawMessage) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, sums) // what is not JSON fails the comparison
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

// A reader reads the folders of one sweep.
type reader struct {
	parse Parser
	// copies are traces by their paths within a folder. Those follow from
	// the contents, so the shards of a sweep need each trace read only once.
	copies map[string]*link.Recording
}

func newReader(parse Parser) reader { return reader{parse, map[string]*link.Recording{}} }

// reader returns a reader that already has the job's own traces.
func (j *Job) reader() reader {
	r := newReader(j.parse)
	for name, path := range j.Grid.TraceCopies() {
		r.copies[path] = j.Grid.Traces()[name]
	}
	return r
}

// read returns the sums in a folder. Its error wraps fs.ErrNotExist only if there are none.
func (r reader) read(dir string) (saved, error) {
	file, err := readSumsFile(dir)
	var s saved
	if err == nil {
		s, err = r.resolve(dir, file)
	}
	if err != nil {
		return saved{}, fmt.Errorf("its %s %w", outdir.SumsName, err)
	}
	return s, nil
}

func readSumsFile(dir string) (sumsFile, error) {
	var file sumsFile
	text, err := fileio.ReadText(filepath.Join(dir, outdir.SumsName), sizeLimit)
	if err == nil {
		err = fileio.DecodeJSON(text, formatVersion, &file)
	}
	if file.FormatVersion == 1 {
		file.Revision = game.FirstRevision
	}
	switch {
	case err != nil:
		return file, err
	case file.Checksum != checksum(file.Sums):
		return file, errors.New("is damaged: its sums do not match their checksum")
	case file.Revision < game.FirstRevision:
		return file, errors.New("is damaged: it has no rules_revision")
	}
	return file, nil
}

// UncopiedTraces returns the digests of the traces of a sweep's folder whose config names their originals, as that of format 1 does.
func UncopiedTraces(dir string) []string {
	file, _ := readSumsFile(dir) // any other folder has none
	var digests []string
	for _, recorded := range file.Traces {
		if recording, err := recorded.Recording(); err == nil {
			digests = append(digests, recording.Digest())
		}
	}
	return digests
}

func (r reader) recordings(dir string, file sumsFile) (configs.Recordings, error) {
	recordings := configs.Recordings{}
	for name, recorded := range file.Traces {
		var err error
		if recordings[name], err = recorded.Recording(); err != nil {
			return nil, fmt.Errorf("has a trace that %w", err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Copies)) {
		path := file.Copies[name]
		if !filepath.IsLocal(path) {
			return nil, fmt.Errorf("is damaged: its trace %q is outside the folder", prose.Clip(path))
		}
		if r.copies[path] == nil {
			recording, _, err := configs.ReadTraceCopy(filepath.Join(dir, path))
			if err == nil && !strings.HasPrefix(filepath.Base(path), recording.Digest()) {
				err = errors.New("holds another trace")
			}
			if err != nil {
				return nil, fmt.Errorf("needs %q: %s", prose.Clip(path), err.Error())
			}
			r.copies[path] = recording
		}
		recordings[name] = r.copies[path]
	}
	return recordings, nil
}

func (r reader) resolve(dir string, file sumsFile) (saved, error) {
	s := saved{Experiment: Experiment{Games: file.Games, Seed: file.Seed}, version: file.Version, revision: file.Revision, sums: file.Sums}
	var err error
	if s.shard, err = ParseShard(file.Shard); err != nil {
		return saved{}, fmt.Errorf("is damaged: its shard %w", err)
	}
	recordings, err := r.recordings(dir, file)
	if err != nil {
		return saved{}, err
	}
	var axes vary.Axes
	for _, stored := range file.Axes {
		axis := vary.Axis{Key: stored.Key}
		for _, value := range stored.Values {
			axis.Values = append(axis.Values, vary.Value(strings.TrimSpace(value)))
		}
		axes = append(axes, axis)
	}
	if s.Grid, err = r.parse(file.Config, axes, recordings); err != nil {
		return saved{}, fmt.Errorf("is damaged: %w", err)
	}
	return s, nil
}

// gamesPlayed is 0 for sums that are damaged, which adding them reports.
func (s saved) gamesPlayed() int {
	var sums struct{ Games int }
	_ = json.Unmarshal(s.sums, &sums)
	return sums.Games
}
