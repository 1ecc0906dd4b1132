package profile

import (
	"errors"
	"maps"
	"slices"
)

const progressName = "campaign.json"

// MostStars is what a stage can earn.
const MostStars = 3

// Progress is how far a player has come in one campaign.
type Progress struct {
	// Stages has the best of each that has been passed, by its name.
	Stages map[string]StageBest `json:"stages"`
	// Upgrades are those last chosen.
	Upgrades []string `json:"upgrades"`
	Endless  RunBest  `json:"endless"`
	// Daily is of the last day on which it was played.
	Daily RunBest `json:"daily"`
}

// A StageBest is the most stars and the most points.
type StageBest struct {
	Stars  int     `json:"stars"`
	Points float64 `json:"points"`
}

// A RunBest is the run of waves with the most points.
type RunBest struct {
	Seed   uint64  `json:"seed"`
	Waves  int     `json:"waves"`
	Points float64 `json:"points"`
}

type progressFile struct {
	FormatVersion int `json:"format_version"`
	// Campaigns is by a key that stands for the config.
	Campaigns map[string]Progress `json:"campaigns"`
}

func (f progressFile) check() error {
	for _, progress := range f.Campaigns {
		for _, best := range progress.Stages {
			if best.Stars < 0 || best.Stars > MostStars {
				return errors.New("is damaged: a stage has too many stars, or too few")
			}
		}
	}
	return nil
}

// Progress returns that of a campaign.
func (s *Store) Progress(campaign string) Progress {
	s.progress = latest(s, progressName, s.progress)
	return s.progress.Campaigns[campaign]
}

// ChangeProgress edits what is saved now, which another window may have changed, and returns the result.
func (s *Store) ChangeProgress(campaign string, edit func(*Progress)) Progress {
	progress := s.Progress(campaign)
	stages, campaigns := map[string]StageBest{}, map[string]Progress{}
	maps.Copy(stages, progress.Stages)
	progress.Stages, progress.Upgrades = stages, slices.Clone(progress.Upgrades)
	edit(&progress)
	maps.Copy(campaigns, s.progress.Campaigns)
	campaigns[campaign] = progress
	s.progress = progressFile{formatVersion, campaigns}
	save(s, progressName, s.progress)
	return progress
}
