package configs

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"saucerhunt/internal/fileio"
	"saucerhunt/uplink/link"
	"saucerhunt/uplink/trace"
)

const (
	copyVersion = 1
	copySuffix  = ".trace.json"
	// copySizeLimit holds two million samples of the most digits.
	copySizeLimit = 64 << 20
)

// A traceCopy is the file in which a folder keeps a trace. It holds the samples as they
// were read, so that no later way of reading the original can change the folder's games.
type traceCopy struct {
	FormatVersion int `json:"format_version"`
	// Name is the original's path, by which results call the trace.
	Name       string       `json:"name"`
	Digest     string       `json:"digest"`
	Notes      []string     `json:"notes,omitempty"`
	Duplicates int          `json:"duplicates,omitzero"`
	Trace      *trace.Trace `json:"trace"`
}

// IsTraceCopy reports whether the path is that of a folder's copy of a trace.
func IsTraceCopy(path string) bool { return strings.HasSuffix(path, copySuffix) }

func encodeTraceCopy(name string, recording *link.Recording) ([]byte, error) {
	t := trace.Of(recording)
	data, err := json.Marshal(traceCopy{copyVersion, name, recording.Digest(), t.Notes, t.Duplicates, t})
	return append(data, '\n'), err
}

// ReadTraceCopy returns a folder's copy of a trace, and the name of its original.
// Its errors leave the path for the caller to name.
func ReadTraceCopy(path string) (_ *link.Recording, name string, _ error) {
	text, err := fileio.ReadText(path, copySizeLimit)
	if err != nil {
		return nil, "", err
	}
	var file traceCopy
	if err := fileio.DecodeJSON(text, copyVersion, &file); err != nil {
		return nil, "", err
	}
	if file.Trace != nil {
		file.Trace.Notes, file.Trace.Duplicates = file.Notes, file.Duplicates
	}
	recording, err := file.Trace.Recording()
	if err != nil {
		return nil, "", err
	}
	if recording.Digest() != file.Digest {
		return nil, "", errors.New("is damaged: its samples do not match their digest")
	}
	return recording, cmp.Or(file.Name, path), nil
}

// TraceCopies returns, by each trace's name, the slash-separated path of its copy within a folder.
// The paths depend on the traces' contents and order, and not on where the originals are.
func (g Grid[C]) TraceCopies() map[string]string {
	paths, alike := map[string]string{}, map[string]int{}
	for _, name := range g.traceNames() {
		if paths[name] != "" {
			continue
		}
		stem := g.Recordings[name].Digest()
		alike[stem]++
		if alike[stem] > 1 {
			stem = fmt.Sprintf("%s-%d", stem, alike[stem])
		}
		paths[name] = "traces/" + stem + copySuffix
	}
	return paths
}
