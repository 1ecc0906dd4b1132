package datafile

import (
	"hash/maphash"
	"slices"
)

// Split sorts rows into groups that agree in all the columns. Groups, and the
// rows in each, keep the file's order.
func (t *Table) Split(rows, columns []int) [][]int {
	groups := t.partition(rows, columns)
	split := make([][]int, groups.count)
	for i, group := range groups.of {
		split[group] = append(split[group], rows[i])
	}
	return split
}

// Factors returns the columns that tell apart rows which agree in x and the by
// columns, as the settings of an experiment do. It leaves out y and columns like
// outcomes: those with a value that is met at only one x.
func (t *Table) Factors(rows []int, x, y int, by []int) []int {
	var factors []int
	groups := t.partition(rows, by)
	repeats := t.refine(groups, rows, x)
	for column, name := range t.Header {
		if repeats.count == len(rows) {
			break
		}
		if name == "" || column == x || column == y {
			continue
		}
		finer, apart := t.refine(groups, rows, column), t.refine(repeats, rows, column)
		if apart.count > repeats.count && finer.splitsAll(apart) {
			factors, groups, repeats = append(factors, column), finer, apart
		}
	}
	return factors
}

// A partition gives each of some rows the number of its group.
type partition struct {
	of    []int32
	count int
}

func (t *Table) partition(rows, columns []int) partition {
	p := partition{of: make([]int32, len(rows)), count: min(1, len(rows))}
	for _, column := range columns {
		p = t.refine(p, rows, column)
	}
	return p
}

// refine splits groups by a column. It finds equal rows in a hash table of their
// indexes, since a map of a million different cells would outweigh the file.
func (t *Table) refine(p partition, rows []int, column int) partition {
	type key struct {
		group  int32
		cell   string
		digest uint32
	}
	keyOf := func(i int32) key { return key{p.of[i], t.Cell(rows[i], column), t.digest(rows[i], column)} }
	finer, seed := partition{of: make([]int32, len(rows))}, maphash.MakeSeed()
	firsts := slices.Repeat([]int32{-1}, 2*len(rows))
	for i := range int32(len(rows)) {
		k := keyOf(i)
		slot := maphash.Comparable(seed, k) % uint64(len(firsts))
		for firsts[slot] >= 0 && keyOf(firsts[slot]) != k {
			slot = (slot + 1) % uint64(len(firsts))
		}
		if firsts[slot] < 0 {
			firsts[slot], finer.of[i] = i, int32(finer.count)
			finer.count++
		}
		finer.of[i] = finer.of[firsts[slot]]
	}
	return finer
}

// splitsAll reports whether every group falls into several of a finer partition's.
func (p partition) splitsAll(finer partition) bool {
	last, split := slices.Repeat([]int32{-1}, p.count), make([]bool, p.count)
	for i, group := range p.of {
		split[group] = split[group] || last[group] >= 0 && last[group] != finer.of[i]
		last[group] = finer.of[i]
	}
	return !slices.Contains(split, false)
}
