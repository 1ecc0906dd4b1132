package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/internal/fileio"
	"saucerhunt/internal/outdir"
	"saucerhunt/labs/sweeps"
	"saucerhunt/results/report"
	"saucerhunt/results/rundir"
	"saucerhunt/results/webpage"
)

const traceKey = "network.trace"

// A runRecord is what the folder of run or compare says of its experiment.
type runRecord struct {
	// command is the line that says how to play the same games again.
	command string
	// facts are those of the command, which go before the config's. Folders store them.
	facts    []string
	config   sweeps.Grid
	digest   string // of its trace, if it has one
	revision game.Revision
	plots    bool
}

func newRunRecord(cmd *cobra.Command, games *experimentFlags, config loaded) (r runRecord, err error) {
	own := []string{"--games " + games.games.String(), "--seed " + games.seed.String()}
	if axes := config.grid().Varied(); axes != nil {
		own = append(own, "--"+config.info().comparing(axes).many+" "+strings.Join(axes[0].Texts(), ","))
		r.plots = true
	}
	if games.bound {
		own = append(own, "--bound")
	}
	r.facts = append([]string{"the command " + cmd.Name()}, own...)
	r.command = fmt.Sprintf("The experiment: %s %s %s", cmd.CommandPath(), configs.SavedName, strings.Join(append(own, games.bots.placeholders()...), " "))
	r.config, r.digest = config.varying(nil).grid(), config.network().Recording.Digest()
	r.revision, err = config.grid().Revision()
	return r, err
}

func (r runRecord) comment() string                { return r.command + "\n" + writtenUnder(r.revision) }
func (r runRecord) footer() string                 { return r.command + ". " + writtenUnder(r.revision) }
func (r runRecord) files(dir string) []outdir.File { return r.config.Files(dir, r.comment()) }

func (r runRecord) claim(folder *outdir.Folder) error {
	experiment := outdir.Experiment{Facts: slices.Concat(r.facts, r.config.Facts()), Revision: int(r.revision)}
	names := rundir.Names(r.plots)
	var err error
	switch {
	case folder.Has(outdir.ExperimentName):
		err = folder.Claim(experiment, names...)
	case r.isDescribedIn(folder.Dir):
		err = folder.Adopt(experiment, names...)
	default:
		err = folder.Claim(experiment, append([]string{configs.SavedName}, names...)...)
	}
	if other, ok := errors.AsType[*outdir.OtherExperimentError](err); ok {
		if !folder.Has(configs.SavedName) {
			return folder.Vacant(outdir.ExperimentName) // of a command that has no config
		}
		return fmt.Errorf("holds another experiment: %s", configs.Difference(other.Facts, experiment.Facts))
	}
	if _, digest := commentsIn(folder.Dir); err != nil && digest != "" && r.digest != "" && digest != r.digest {
		return fmt.Errorf("holds another experiment: its trace had the digest %s, so this one is another file, has changed, or is read differently by this version", digest)
	}
	// A page with no figures beside it is the user's.
	if err == nil && r.plots && (!folder.Has(report.JSONName) || !folder.Has(webpage.FiguresDir)) {
		err = folder.Vacant(webpage.ReportName, webpage.FiguresDir)
	}
	if err != nil {
		return err
	}
	return r.config.Check(folder.Dir, r.comment())
}

// isDescribedIn reports whether a folder's config is of this experiment. Version 0.1.0 left no other record.
func (r runRecord) isDescribedIn(dir string) bool {
	command, digest := commentsIn(dir)
	difference, err := r.config.Compare(dir)
	return command == r.command && digest == r.digest && difference == "" && err == nil
}

// commentsIn returns what the comments of a folder's config say of its command and, if it has no copy of its trace, of that.
func commentsIn(dir string) (command, digest string) {
	const sizeLimit = 1 << 20
	text, _ := fileio.ReadText(filepath.Join(dir, configs.SavedName), sizeLimit) // what cannot be read says nothing
	find := func(pattern string) string {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
			return match[1]
		}
		return ""
	}
	return find(`(?m)^# (The experiment: saucerhunt .*?)\s*$`), find(`(?m)^# Its trace has the digest (\w+)\.`)
}

// checkOriginalTraces checks the config in a folder of version 0.1.0, which names
// the originals of its traces. It refuses a trace that has changed since the folder's games were played.
func checkOriginalTraces(source string, traces configs.Recordings) error {
	dir, name := filepath.Split(source)
	if len(traces) == 0 || name != configs.SavedName {
		return nil
	}
	played := sweeps.UncopiedTraces(dir)
	if _, digest := commentsIn(dir); digest != "" {
		if _, err := os.Stat(filepath.Join(dir, report.JSONName)); err == nil {
			played = append(played, digest)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(traces)) {
		if played != nil && !slices.Contains(played, traces[path].Digest()) {
			return badInputf("%s: %s: %q is not the trace that this folder's games were played on: it has changed, or is read differently by this version; "+
				"to play it as it is, name it with --set or --vary", source, traceKey, path)
		}
	}
	return nil
}
