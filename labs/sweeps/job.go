package sweeps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"saucerhunt/game"
	"saucerhunt/headless"
	"saucerhunt/headless/runner"
	"saucerhunt/internal/outdir"
	"saucerhunt/results/present"
	"saucerhunt/results/report"
)

// A Job is one shard of an experiment, and its games so far.
type Job struct {
	Experiment
	shard   Shard
	version string // of this program
	// revision is that of the rules under which its games were played, and current is this program's. Only a merge makes them differ.
	revision, current game.Revision
	sweep             Sweep
	parse             Parser
	// Warnings are for the user, and should be given before the games.
	Warnings []string

	folder *outdir.Folder // nil if it is kept nowhere
	// The folder has its sums, and the config and traces that go with them.
	hasSums, hasConfig bool
}

// New checks every condition of the experiment. The version is the program's, for the record.
func New(experiment Experiment, shard Shard, version string, parse Parser) (*Job, error) {
	if len(experiment.Grid.Varied()) == 0 {
		return nil, errors.New("nothing is varied; add --vary KEY=a,b,c or a [sweep] table")
	}
	if shard.Count > experiment.Games {
		return nil, fmt.Errorf("%d shards cannot share %s; use fewer shards", shard.Count, present.Counted(experiment.Games, "game"))
	}
	sweep, revision, err := experiment.Grid.newSweep()
	if err != nil {
		return nil, err
	}
	return &Job{
		Experiment: experiment, shard: shard, version: version, revision: revision, current: revision, sweep: sweep, parse: parse, Warnings: sweep.Warnings(),
	}, nil
}

// Progress returns how many of the shard's games the job holds, and how many there are.
func (j *Job) Progress() (done, all int) {
	first, last := j.shard.span(j.Games)
	return j.sweep.Games(), last - first + 1
}

func (j *Job) add(dir string, earlier saved) error {
	before := j.sweep.Games()
	first, last := earlier.shard.span(j.Games)
	if err := j.sweep.AddSums(earlier.sums); errors.Is(err, runner.ErrOtherEntrant) {
		return err
	} else if err != nil {
		return fmt.Errorf("its %s is damaged: %w", outdir.SumsName, err)
	}
	if j.sweep.Games()-before > last-first+1 {
		return fmt.Errorf("its %s is damaged: it holds more games than it should", outdir.SumsName)
	}
	if earlier.version != j.version && j.revision == j.current {
		j.Warnings = append(j.Warnings, fmt.Sprintf("The games in %s were played by version %.40q, and this is %q.", dir, earlier.version, j.version))
	}
	return nil
}

// Play plays the games that the job lacks, and saves them as it goes. Follow it with SaveSums.
// A failure to save stops no game: it is tried again, and onFailure is told of the first.
func (j *Job) Play(ctx context.Context, workers int, progress func(runner.Progress), onFailure func(error)) error {
	first, last := j.shard.span(j.Games)
	options := headless.Options{Games: last, Seed: j.Seed, Workers: workers, Progress: progress}
	if done, all := j.Progress(); done == all {
		return j.sweep.Play(ctx, last+1, options, nil) // which checks that any bots still play as they did
	}
	failed := false
	save := func() {
		if err := j.SaveSums(); err != nil && !failed {
			failed = true
			onFailure(err)
		}
	}
	save()
	// Saving takes a twentieth of the time at most.
	const soonest, playingPerSaving = 250 * time.Millisecond, 20
	due := time.Now().Add(soonest)
	checkpoint := func() error {
		if start := time.Now(); !start.Before(due) {
			save()
			due = time.Now().Add(max(soonest, playingPerSaving*time.Since(start)))
		}
		return nil
	}
	return j.sweep.Play(ctx, first+j.sweep.Games(), options, checkpoint)
}

// Report returns the figures of the games so far.
func (j *Job) Report() report.Report {
	done, all := j.Progress()
	l := Label{Seed: j.Seed, Partial: done < all, Warnings: j.otherRules()}
	if j.shard != Whole() {
		l.Shard = j.shard.String()
	}
	return j.sweep.Report(l)
}

// otherRules warns of games that this program would not give.
func (j *Job) otherRules() []string {
	if j.revision == j.current {
		return nil
	}
	return []string{"These games were played under " + j.revision.Against(j.current) + ". This version gives other results for the same sweep."}
}
