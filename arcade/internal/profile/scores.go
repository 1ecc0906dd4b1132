package profile

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/headless/hunt"
)

const (
	scoresName = "scores.json"
	keptScores = 10
)

// A Score is one finished round.
type Score struct {
	Points float64 `json:"points"`
	Date   string  `json:"date"`
	Seed   uint64  `json:"seed"`
	Game   int     `json:"game"`
}

// A board holds the best scores, best first, for one rule set on one network.
type board struct {
	Rules   string  `json:"rules"`
	Network Network `json:"network"`
	Scores  []Score `json:"scores"`
}

type scoreFile struct {
	FormatVersion int     `json:"format_version"`
	Boards        []board `json:"boards"`
}

func (f scoreFile) check() error {
	if slices.ContainsFunc(f.Boards, func(b board) bool { return b.Rules == "" }) {
		return errors.New("is damaged: a board has no rules")
	}
	return nil
}

// boardFor returns the index of the config's board, which it adds if need be.
func (f *scoreFile) boardFor(config hunt.Config) int {
	standard, rules := hunt.DefaultConfig(), hunt.DefaultConfig()
	rules.Config = config.Config
	rules.Network = NetworkOf(standard.Network).ApplyTo(rules.Network)
	rules.Network.Trace = rules.Network.Recording.Digest()
	// The changes are sorted, so that moving a key in a later version keeps the boards.
	changes := slices.Sorted(slices.Values(configs.Changes(standard, rules)))
	wanted := board{Rules: fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(changes, "\n")))), Network: NetworkOf(config.Network)}
	i := slices.IndexFunc(f.Boards, func(b board) bool { return b.Rules == wanted.Rules && b.Network == wanted.Network })
	if i < 0 {
		i = len(f.Boards)
		f.Boards = append(f.Boards, wanted)
	}
	return i
}

// Scores returns the best scores under the config's rules and network, best first.
func (s *Store) Scores(config hunt.Config) []Score {
	file := scoreFile{Boards: slices.Clone(s.scores.Boards)}
	i := file.boardFor(config)
	return file.Boards[i].Scores
}

// AddScore returns the score's place from 0, or -1 if it is not among those kept.
func (s *Store) AddScore(config hunt.Config, score Score) int {
	s.scores = latest(s, scoresName, s.scores)
	s.scores.FormatVersion = formatVersion
	i := s.scores.boardFor(config)
	board := &s.scores.Boards[i]
	slices.SortStableFunc(board.Scores, func(a, b Score) int { return cmp.Compare(b.Points, a.Points) })
	place := 0
	for place < len(board.Scores) && board.Scores[place].Points >= score.Points {
		place++
	}
	if place >= keptScores {
		return -1
	}
	board.Scores = slices.Insert(board.Scores, place, score)
	board.Scores = board.Scores[:min(len(board.Scores), keptScores)]
	save(s, scoresName, s.scores)
	return place
}
