// Package sweeps keeps a sweep in a folder as it is played, so that it can be
// resumed, and joins the folders of its shards.
package sweeps

import (
	"fmt"
	"strconv"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/internal/prose"
)

// An Experiment is everything that decides a sweep's result.
type Experiment struct {
	Grid  Grid
	Games int
	Seed  uint64
}

// A Shard is the Index-th, from 1, of Count equal runs of an experiment's games.
// Splitting games and not conditions keeps shards equally long and their flights shared.
type Shard struct{ Index, Count int }

// Whole is the shard that holds all the games.
func Whole() Shard { return Shard{1, 1} }

// maxShards keeps the list of missing ones quick to make.
const maxShards = 100_000

// ParseShard reads I/N.
func ParseShard(text string) (Shard, error) {
	index, count, _ := strings.Cut(text, "/")
	var shard Shard
	shard.Index, _ = strconv.Atoi(strings.TrimSpace(index)) // a failure gives a number out of range
	shard.Count, _ = strconv.Atoi(strings.TrimSpace(count))
	if shard.Index < 1 || shard.Index > shard.Count || shard.Count > maxShards {
		return Shard{}, fmt.Errorf("%q is not allowed; use I/N, as in 2/8, with I from 1 to N and N up to %d", prose.Clip(text), maxShards)
	}
	return shard, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// span returns the numbers of the shard's first and last games.
func (s Shard) span(games int) (first, last int) {
	return (s.Index-1)*games/s.Count + 1, s.Index * games / s.Count
}

// difference names the first way in which e is not the wanted experiment, or returns "".
func (e Experiment) difference(wanted Experiment) string {
	return configs.Difference(e.facts(), wanted.facts())
}

func (e Experiment) facts() []string {
	return append([]string{fmt.Sprint("--games ", e.Games), fmt.Sprint("--seed ", e.Seed)}, e.Grid.Facts()...)
}
