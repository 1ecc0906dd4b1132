package sweeps

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"saucerhunt/headless"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/present"
	"saucerhunt/results/report"
)

const configName = "config.toml"

// A Job is one shard of an experiment, and its games so far.
type Job struct {
	Experiment
	shard   Shard
	version string // of this program
	sweep   sweep
	dir     string // "" if it is kept nowhere
	// Warnings are for the user, and should be given before the games.
	Warnings []string
}

// New checks every condition of the experiment. The version is the program's, for the record.
func New(experiment Experiment, shard Shard, version string) (*Job, error) {
	if len(experiment.Grid.Varied()) == 0 {
		return nil, errors.New("nothing is varied; add --vary KEY=a,b,c or a [sweep] table")
	}
	if shard.Count > experiment.Games {
		return nil, fmt.Errorf("%d shards cannot share %s; use fewer shards", shard.Count, present.Counted(experiment.Games, "game"))
	}
	sweep, warnings, err := experiment.Grid.newSweep()
	if err != nil {
		return nil, err
	}
	return &Job{Experiment: experiment, shard: shard, version: version, sweep: sweep, Warnings: warnings}, nil
}

// Progress returns how many of the shard's games the job holds, and how many there are.
func (j *Job) Progress() (done, all int) {
	first, last := j.shard.span(j.Games)
	return j.sweep.Games(), last - first + 1
}

// KeepIn makes a folder the job's own, and refuses one that holds anything
// else. A job with no games takes over those that the folder has.
func (j *Job) KeepIn(dir string) error {
	ours, err := j.encode()
	if err != nil {
		return err
	}
	found, err := outdir.Claim(dir, outdir.SumsName, ours, append(report.SavedNames(), configName)...)
	if err != nil {
		return err
	}
	earlier, err := decode(found)
	if err != nil {
		return fmt.Errorf("its %s %w", outdir.SumsName, err)
	}
	if difference := earlier.difference(j.Experiment); difference != "" {
		return fmt.Errorf("holds another experiment: %s", difference)
	}
	if earlier.shard != j.shard {
		return fmt.Errorf("holds shard %s of this experiment, and each shard needs its own", earlier.shard)
	}
	if j.sweep.Games() == 0 {
		if err := j.add(dir, earlier); err != nil {
			return err
		}
	}
	j.dir = dir
	return outdir.Write(dir, outdir.Holding(configName, j.Grid.Encode(j.record())))
}

func (j *Job) add(dir string, earlier saved) error {
	before := j.sweep.Games()
	first, last := earlier.shard.span(j.Games)
	if err := j.sweep.AddSums(earlier.sums); err != nil {
		return fmt.Errorf("its %s is damaged: %w", outdir.SumsName, err)
	}
	if j.sweep.Games()-before > last-first+1 {
		return fmt.Errorf("its %s is damaged: it holds more games than it should", outdir.SumsName)
	}
	if earlier.version != j.version {
		j.Warnings = append(j.Warnings, fmt.Sprintf("The games in %s were played by version %.40q, and this is %q.", dir, earlier.version, j.version))
	}
	return nil
}

func (j *Job) record() string {
	command := fmt.Sprintf("saucerhunt sweep %s --games %d --seed %d", configName, j.Games, j.Seed)
	if j.shard != Whole() {
		command += " --shard " + j.shard.String()
	}
	return fmt.Sprintf("The experiment: %s\nWritten by saucerhunt %s.", command, j.version)
}

// Play plays the games that the job lacks, and saves them as it goes and when it is interrupted.
func (j *Job) Play(ctx context.Context, workers int, progress func(headless.Progress)) error {
	// Saving takes a twentieth of the time at most.
	const soonest, playingPerSaving = 250 * time.Millisecond, 20
	due := time.Now().Add(soonest)
	checkpoint := func() error {
		start := time.Now()
		if start.Before(due) {
			return nil
		}
		err := j.saveSums()
		due = time.Now().Add(max(soonest, playingPerSaving*time.Since(start)))
		return err
	}
	first, last := j.shard.span(j.Games)
	options := headless.Options{Games: last, Seed: j.Seed, Workers: workers, Progress: progress}
	err := j.sweep.Play(ctx, first+j.sweep.Games(), options, checkpoint)
	if saveErr := j.saveSums(); saveErr != nil {
		return saveErr
	}
	return err
}

func (j *Job) saveSums() error {
	if j.dir == "" {
		return nil
	}
	return outdir.Write(j.dir, outdir.File{Name: outdir.SumsName, Make: j.encode})
}

// Report returns the figures of the games so far.
func (j *Job) Report() report.Report {
	done, all := j.Progress()
	shard := ""
	if j.shard != Whole() {
		shard = j.shard.String()
	}
	return j.sweep.report(j.Seed, done < all, shard)
}

// Save writes the report of a finished job into its folder, if it has one. A shard's holds only its sums.
func (j *Job) Save(result report.Report) (saved bool, _ error) {
	if j.dir == "" || j.shard != Whole() {
		return false, nil
	}
	return true, result.Save(j.dir, strings.ReplaceAll(j.record(), "\n", ". "))
}
