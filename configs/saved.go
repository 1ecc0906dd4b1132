package configs

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/lists"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/prose"
	"saucerhunt/results/vary"
)

// SavedName is the name of the config file in an experiment's folder.
const SavedName = "config.toml"

// These are the prefixes of the facts about traces.
const (
	traceFact  = "a trace with the digest "
	tracesFact = "traces with the digests "
)

// A Saved is a grid as an experiment's folder keeps it: a config file, and a copy of each trace.
type Saved[C Config] struct {
	Grid[C]
	Defaults C
}

// Facts lists what sets the grid apart from others. A key at its default adds nothing, so keys that
// later versions add leave it alone. A trace is known by its contents, since machines may keep it in different places.
// Folders store facts, so their wording must not change.
func (s Saved[C]) Facts() []string {
	return s.facts(func(name string) string { return s.Recordings[name].Digest() })
}

func (s Saved[C]) facts(digestOf func(name string) string) []string {
	s.forgetReading()
	var facts []string
	for _, axis := range s.Axes {
		if axis.Key == traceKey {
			facts = append(facts, tracesFact+strings.Join(lists.Each(axis.Texts(), digestOf), ","))
		} else {
			facts = append(facts, "--vary "+axis.Key+"="+strings.Join(axis.Texts(), ","))
		}
	}
	for _, change := range Changes(s.Defaults, s.Base) {
		switch {
		case slices.ContainsFunc(s.Axes, func(axis vary.Axis) bool { return strings.HasPrefix(change, axis.Key+"=") }):
		case strings.HasPrefix(change, traceKey+"="):
			facts = append(facts, traceFact+digestOf(networkOf(&s.Base).Trace))
		default:
			facts = append(facts, change)
		}
	}
	return facts
}

// Difference names the first way in which some facts are not those wanted, or returns "".
func Difference(has, wants []string) string {
	missingFrom := func(facts []string) func(string) bool {
		return func(fact string) bool { return !slices.Contains(facts, fact) }
	}
	ofTraces := func(fact string) bool {
		return strings.HasPrefix(fact, traceFact) || strings.HasPrefix(fact, tracesFact)
	}
	if i := slices.IndexFunc(has, missingFrom(wants)); i >= 0 {
		if ofTraces(has[i]) && slices.ContainsFunc(wants, ofTraces) {
			return "it has " + prose.Clip(has[i]) + ", so a trace is another file, has changed, or is read differently by this version"
		}
		return "it has " + prose.Clip(has[i])
	}
	if i := slices.IndexFunc(wants, missingFrom(has)); i >= 0 {
		return "it lacks " + prose.Clip(wants[i])
	}
	if !slices.Equal(has, wants) {
		return "its varied keys or its weapons are in another order"
	}
	return ""
}

// ErrTooLarge is the refusal of a grid that no config file can hold.
var ErrTooLarge = errors.New("this experiment's " + SavedName + " could not be read back")

// Compare returns the first way in which the config in a folder is not this grid, or "".
// In a folder with no copies, the traces that the config names are taken to be the grid's,
// so the caller must have another record of them.
func (s Saved[C]) Compare(dir string) (difference string, _ error) {
	text, err := fileio.ReadText(filepath.Join(dir, SavedName), sizeLimit)
	if err != nil {
		return "", err
	}
	return s.compare(s.relinked(dir, text))
}

func (s Saved[C]) compare(text string) (difference string, _ error) {
	written, err := s.decode(text)
	if err != nil {
		return "", err
	}
	copies := s.TraceCopies()
	has := written.facts(func(path string) string { return path })
	wants := s.facts(func(name string) string { return copies[name] })
	if slices.Equal(has, wants) {
		return "", nil
	}
	anyTrace := func(string) string { return "" }
	if difference := Difference(written.facts(anyTrace), s.facts(anyTrace)); difference != "" {
		return difference, nil
	}
	return "it names another trace", nil
}

// decode reads a config's text, but no trace, and checks nothing.
func (s Saved[C]) decode(text string) (Saved[C], error) {
	written := Saved[C]{Grid[C]{Base: s.Defaults}, s.Defaults}
	if len(text) > sizeLimit {
		return written, fmt.Errorf("it is larger than the limit of %d KiB", sizeLimit>>10)
	}
	var err error
	written.Axes, err = decode(text, reflect.ValueOf(&written.Base).Elem())
	return written, err
}

// Check returns an error unless the folder, once it has its Files, will hold a config that gives this grid.
func (s Saved[C]) Check(dir, comment string) error {
	difference, err := s.Compare(dir)
	switch {
	case difference != "":
		return fmt.Errorf("its %s has been changed to another experiment: %s (undo that, or move the file away)", SavedName, difference)
	case !errors.Is(err, fs.ErrNotExist):
		return nil // whatever else the user has written there stays
	}
	difference, err = s.compare(string(s.text(comment)))
	if difference != "" {
		err = errors.New(difference)
	}
	if err != nil {
		return fmt.Errorf("%w: %w; vary fewer values or evenly spaced ones, or leave out --out", ErrTooLarge, err)
	}
	return nil
}

func (s Saved[C]) text(comment string) []byte {
	copies := s.TraceCopies()
	s.forgetReading()
	s.renameTraces(func(name string) string { return copies[name] })
	return s.encode(comment)
}

// forgetReading drops the keys that say how to read a trace's file. A folder's copy holds what they chose.
func (s *Saved[C]) forgetReading() {
	network := networkOf(&s.Base)
	network.Config = network.WithoutReading()
}

// Files returns the config, under the comment, and the copies that it names.
// A config that is in the folder already is kept, with whatever the user has added to it.
func (s Saved[C]) Files(dir, comment string) []outdir.File {
	var files []outdir.File
	if earlier, err := os.ReadFile(filepath.Join(dir, SavedName)); errors.Is(err, fs.ErrNotExist) {
		files = append(files, outdir.Holding(SavedName, s.text(comment)))
	} else if text := s.relinked(dir, string(earlier)); text != string(earlier) {
		files = append(files, outdir.Holding(SavedName, []byte(text)))
	}
	copies := s.TraceCopies()
	for _, name := range slices.Sorted(maps.Keys(copies)) {
		files = append(files, outdir.File{Name: copies[name], Make: func() ([]byte, error) { return encodeTraceCopy(name, s.Recordings[name]) }})
	}
	return files
}

// relinked migrates the config of a folder of version 0.1.0, which has no copies and
// names the originals by their whole paths. It changes those paths and nothing else.
func (s Saved[C]) relinked(dir, text string) string {
	written, err := s.decode(text)
	if err != nil {
		return text
	}
	copies, names := s.TraceCopies(), s.traceNames()
	var replacements []string
	for i, path := range written.traceNames() {
		if i >= len(names) || IsTraceCopy(path) {
			continue
		}
		own := copies[names[i]]
		if _, err := os.Stat(filepath.Join(dir, own)); err != nil {
			inList, _ := vary.Value(path).MarshalJSON() // text always has a JSON form
			replacements = append(replacements, quote(path), quote(own), string(inList), quote(own))
		}
	}
	replacer := strings.NewReplacer(replacements...)
	var out strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			line = replacer.Replace(line)
		}
		out.WriteString(line)
	}
	return out.String()
}
