package datafile

import "slices"

// Split sorts rows into groups that agree in all the columns. Groups, and the
// rows in each, keep the file's order. A row is its index in t.Rows.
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
	of    []int
	count int
}

func (t *Table) partition(rows, columns []int) partition {
	p := partition{of: make([]int, len(rows)), count: min(1, len(rows))}
	for _, column := range columns {
		p = t.refine(p, rows, column)
	}
	return p
}

func (t *Table) refine(p partition, rows []int, column int) partition {
	type key struct {
		group int
		cell  string
	}
	numbers, of := map[key]int{}, make([]int, len(rows))
	for i, row := range rows {
		k := key{p.of[i], t.Rows[row].Cell(column)}
		if _, known := numbers[k]; !known {
			numbers[k] = len(numbers)
		}
		of[i] = numbers[k]
	}
	return partition{of, len(numbers)}
}

// splitsAll reports whether every group falls into several of a finer partition's.
func (p partition) splitsAll(finer partition) bool {
	last, split := slices.Repeat([]int{-1}, p.count), make([]bool, p.count)
	for i, group := range p.of {
		split[group] = split[group] || last[group] >= 0 && last[group] != finer.of[i]
		last[group] = finer.of[i]
	}
	return !slices.Contains(split, false)
}
