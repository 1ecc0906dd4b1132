package sweeps

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/internal/outdir"
	"saucerhunt/results/report"
)

// KeepIn makes a folder the job's own, and refuses one that holds anything
// else. A job with no games takes over those that the folder has. It writes nothing.
func (j *Job) KeepIn(folder *outdir.Folder) error {
	earlier, err := j.reader().read(folder.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = folder.Unclaimed(append(report.SavedNames(), configs.SavedName)...)
	} else if err == nil {
		j.hasSums, err = true, j.takeOver(folder, earlier)
	}
	if err != nil {
		return err
	}
	j.folder = folder
	return j.Grid.Check(folder.Dir, j.record())
}

func (j *Job) takeOver(folder *outdir.Folder, earlier saved) error {
	if difference := earlier.difference(j.Experiment); difference != "" {
		return fmt.Errorf("holds another experiment: %s", difference)
	}
	if earlier.shard != j.shard {
		return fmt.Errorf("holds shard %s of this experiment, and each shard needs its own", earlier.shard)
	}
	if earlier.revision != j.revision && earlier.gamesPlayed() != 0 {
		return fmt.Errorf("its games were played under %s, so they cannot be added to or replaced; 'saucerhunt merge' reports them if they are finished",
			earlier.revision.Against(j.revision))
	}
	// An unfinished sweep has no results, so whatever has their names is the user's.
	if j.shard == Whole() && earlier.gamesPlayed() < j.Games {
		if err := folder.Vacant(report.SavedNames()...); err != nil {
			return err
		}
	}
	if j.sweep.Games() > 0 || earlier.revision != j.revision {
		return nil
	}
	return j.add(folder.Dir, earlier)
}

func (j *Job) record() string {
	command := fmt.Sprintf("saucerhunt sweep %s --games %d --seed %d", configs.SavedName, j.Games, j.Seed)
	if j.shard != Whole() {
		command += " --shard " + j.shard.String()
	}
	return fmt.Sprintf("The experiment: %s\nWritten by saucerhunt %s, of games under revision %d of the rules.", command, j.version, j.revision)
}

// SaveSums saves the games so far, if the job has a folder. The first time, it saves the config and the traces too.
func (j *Job) SaveSums() error {
	if j.folder == nil {
		return nil
	}
	return j.folder.Save(func(dir string) error {
		if !j.hasSums {
			if err := j.folder.Unclaimed(); err != nil {
				return err // which only a file system with no locks lets happen
			}
		}
		// The sums go first, so that whatever a crash leaves is known as this experiment's.
		files := []outdir.File{{Name: outdir.SumsName, Make: j.encode}}
		if !j.hasConfig {
			files = append(files, j.Grid.Files(dir, j.record())...)
		}
		if err := outdir.Write(dir, files...); err != nil {
			return err
		}
		j.hasSums, j.hasConfig = true, true
		return nil
	})
}

// SaveReport writes the report of a finished job into its folder, if it has one, after SaveSums. A shard's holds no report.
func (j *Job) SaveReport(result report.Report) (saved bool, _ error) {
	if j.folder == nil || j.shard != Whole() {
		return false, nil
	}
	if err := result.Save(j.folder.Dir, strings.ReplaceAll(j.record(), "\n", ". ")); err != nil {
		return false, fmt.Errorf("%w; its games are, so the same command will only have the report to write", err)
	}
	return true, nil
}
