package sweeps

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"saucerhunt/internal/outdir"
	"saucerhunt/internal/prose"
)

// Merge returns the whole job that the shards in the folders add up to. Its
// error names every shard that is missing, repeated, unfinished or of another experiment.
func Merge(dirs []string, version string, parse Parser) (*Job, error) {
	m := merger{dirs: map[int]string{}, folders: newReader(parse)}
	// The experiment is the one that most folders hold, so that the odd one out is the one blamed.
	votes := map[string]int{}
	most := 0
	for _, dir := range dirs {
		shard, err := m.read(dir)
		if err != nil {
			continue // and reported below
		}
		key := fmt.Sprintf("%d %d %q", shard.shard.Count, shard.revision, shard.facts())
		votes[key]++
		if votes[key] > most {
			most, m.model, m.modelDir = votes[key], shard, dir
		}
	}
	if most > 0 {
		var err error
		if m.job, err = New(m.model.Experiment, Whole(), version, parse); err != nil {
			return nil, fmt.Errorf("%s: its %s is damaged: %w", m.modelDir, outdir.SumsName, err)
		}
		m.job.revision = m.model.revision
		m.job.Warnings = append(m.job.Warnings, m.job.otherRules()...)
	}

	var problems, missing []string
	for _, dir := range dirs {
		if err := m.add(dir); err != nil {
			problems = append(problems, dir+": "+err.Error())
		}
	}
	const mostShown = 10
	if more := len(problems) - mostShown; more > 0 {
		problems = append(problems[:mostShown], fmt.Sprintf("%d more folders are at fault", more))
	}
	for index := 1; index <= m.model.shard.Count; index++ {
		if m.dirs[index] == "" {
			missing = append(missing, Shard{index, m.model.shard.Count}.String())
		}
	}
	switch {
	case len(missing) == 1:
		problems = append(problems, "shard "+missing[0]+" is missing")
	case len(missing) > 1:
		problems = append(problems, "shards "+prose.FirstFew(missing)+" are missing")
	}
	if problems != nil {
		return nil, errors.New("cannot merge: " + strings.Join(problems, "; "))
	}
	return m.job, nil
}

type merger struct {
	model    saved
	modelDir string
	job      *Job
	dirs     map[int]string // by shard
	folders  reader
}

// add reads the folder again, because all the shards' sums at once could fill the memory.
func (m *merger) add(dir string) error {
	s, err := m.read(dir)
	if err != nil {
		return err
	}
	if difference := s.difference(m.model.Experiment); difference != "" {
		return fmt.Errorf("does not match %s: %s", m.modelDir, difference)
	}
	if s.revision != m.model.revision {
		return fmt.Errorf("does not match %s: its games were played under %s, so play the older shards again, into new folders",
			m.modelDir, s.revision.Against(m.model.revision))
	}
	if s.shard.Count != m.model.shard.Count {
		return fmt.Errorf("does not match %s: it is shard %s, not one of %d", m.modelDir, s.shard, m.model.shard.Count)
	}
	if other := m.dirs[s.shard.Index]; other != "" {
		return fmt.Errorf("shard %s is repeated, after %s", s.shard, other)
	}
	m.dirs[s.shard.Index] = dir
	before := m.job.sweep.Games()
	if err := m.job.add(dir, s); err != nil {
		return err
	}
	first, last := s.shard.span(s.Games)
	if played := m.job.sweep.Games() - before; played <= last-first {
		remedy := prose.Either(m.job.otherRules() == nil, "its command will resume it",
			fmt.Sprintf("only version %.40q, whose rules it was played under, can resume it", s.version))
		return fmt.Errorf("shard %s is unfinished, with %d of %d games, and %s", s.shard, played, last-first+1, remedy)
	}
	return nil
}

func (m *merger) read(dir string) (saved, error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return saved{}, errors.New("no such folder")
	} else if err == nil && !info.IsDir() {
		return saved{}, errors.New("is a file, not a shard's folder")
	}
	s, err := m.folders.read(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return saved{}, fmt.Errorf("has no %s, so it is not the --out folder of a sweep", outdir.SumsName)
	}
	return s, err
}
