package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/exact"
	"saucerhunt/results/table"
)

// A fitRequest says how to turn a table's rows into groups of points.
type fitRequest struct {
	x, y    string
	by      []string
	decimal datafile.DecimalMark
}

// A selection is a table, and the columns that a request names in it.
type selection struct {
	*datafile.Table
	x, y numberColumn
	by   []int
}

type numberColumn struct {
	index int
	datafile.Numbers
}

func (r fitRequest) fit(text string) (results.Fits, error) {
	s, err := r.selectFrom(text)
	if err != nil {
		return results.Fits{}, err
	}
	rows, skipped := s.usableRows()
	if len(rows) == 0 {
		return results.Fits{}, fmt.Errorf("has no row to fit; line %d has %s", skipped[0].Lines[0], skipped[0].Reason)
	}
	notes := slices.Concat(s.x.Notes, s.y.Notes, s.factorNotes(rows)) // before the groups, for the sake of memory
	var groups []results.Group
	for _, members := range s.Split(rows, s.by) {
		group := results.Group{Key: make([]string, len(s.by)), Points: make([]exact.Point, 0, len(members))}
		for i, column := range s.by {
			group.Key[i] = strings.Clone(s.Cell(members[0], column)) // or it would keep the whole table in memory
		}
		for _, row := range members {
			group.Points = append(group.Points, exact.Point{X: s.x.Values[row], Y: s.y.Values[row]})
		}
		groups = append(groups, group)
	}
	fits := results.Fits{
		X: s.Header[s.x.index], Y: s.Header[s.y.index], By: cellsAt(s.Header, s.by),
		Skipped: skipped, Notes: notes,
	}
	fits.Groups = results.FitGroups(groups)
	if fits.Groups[0].Rank == 0 {
		return results.Fits{}, noLineError(fits)
	}
	return fits, nil
}

func noLineError(fits results.Fits) error {
	text := fmt.Sprintf("a line needs rows with two different values of %q", prose.Clip(fits.X))
	if len(fits.By) > 0 {
		text += ", and no --by group has them"
	}
	if len(fits.Skipped) > 0 {
		text += fmt.Sprintf("; rows were skipped, such as line %d with %s", fits.Skipped[0].Lines[0], fits.Skipped[0].Reason)
	}
	return errors.New(text)
}

func (r fitRequest) selectFrom(text string) (s selection, err error) {
	// Each --by is one name, or several with commas between them.
	names := slices.Concat([]string{r.x, r.y}, r.by, strings.Split(strings.Join(r.by, ","), ","))
	if s.Table, err = datafile.ParseOnly(text, slices.Compact(slices.Sorted(slices.Values(names)))...); err != nil {
		return s, err
	}
	if r.x == "" || r.y == "" {
		return s, fmt.Errorf("name two columns with --x and --y; %s", s.ListColumns())
	}
	if s.x, err = s.numberColumn(r.x, r.decimal); err != nil {
		return s, err
	}
	if s.y, err = s.numberColumn(r.y, r.decimal); err != nil {
		return s, err
	}
	for _, list := range r.by {
		names := strings.Split(list, ",")
		if _, err := s.Column(list); err == nil { // the comma is part of a name
			names = []string{list}
		}
		for _, name := range names {
			column, err := s.Column(name)
			if err != nil {
				return s, err
			}
			if !slices.Contains(s.by, column) {
				s.by = append(s.by, column)
			}
		}
	}
	return s, nil
}

func (s selection) numberColumn(name string, mark datafile.DecimalMark) (column numberColumn, err error) {
	if column.index, err = s.Column(name); err == nil {
		column.Numbers, err = s.Numbers(column.index, mark)
	}
	return column, err
}

// A flaw is what makes a row unusable. The zero value is none.
type flaw struct {
	column        int
	missing, text bool
}

func (s selection) flawIn(row int) flaw {
	for _, column := range []numberColumn{s.x, s.y} {
		if math.IsNaN(column.Values[row]) {
			missing := datafile.IsMissing(s.Cell(row, column.index))
			return flaw{column: column.index, missing: missing, text: !missing}
		}
	}
	for _, column := range s.by {
		if s.Cell(row, column) == "" {
			return flaw{column: column, missing: true}
		}
	}
	return flaw{}
}

// usableRows returns the indexes of the rows that give a point, and accounts for the rest.
func (s selection) usableRows() (usable []int, skipped []results.SkippedRows) {
	places := map[flaw]int{}
	usable = make([]int, 0, s.Len())
	for row := range s.Len() {
		f := s.flawIn(row)
		if f == (flaw{}) {
			usable = append(usable, row)
			continue
		}
		if _, known := places[f]; !known {
			name := table.Labels(s.Header)[f.column]
			reason := fmt.Sprintf("no value in %q", name)
			if f.text {
				reason = fmt.Sprintf("no number in %q, but text such as %q", name, table.Label(s.Cell(row, f.column)))
			}
			places[f] = len(skipped)
			skipped = append(skipped, results.SkippedRows{Reason: reason})
		}
		skipped[places[f]].Lines = append(skipped[places[f]].Lines, s.Line(row))
	}
	if len(s.CommentedOut) > 0 {
		skipped = append(skipped, results.SkippedRows{Reason: "a # in front", Lines: s.CommentedOut})
	}
	return usable, skipped
}

// factorNotes warns when a fit pools rows that the file tells apart.
func (s selection) factorNotes(rows []int) []string {
	factors := s.Factors(rows, s.x.index, s.y.index, s.by)
	if len(factors) == 0 {
		return nil
	}
	var names []string
	for _, name := range cellsAt(table.Labels(s.Header), factors) {
		names = append(names, fmt.Sprintf("%q", name))
	}
	return []string{fmt.Sprintf("Several rows with the same %q are fitted together. To fit them apart, add %s to --by.",
		table.Labels(s.Header)[s.x.index], prose.List(names, "and"))}
}

func cellsAt(cells []string, columns []int) []string {
	picked := make([]string, len(columns))
	for i, column := range columns {
		picked[i] = cells[column]
	}
	return picked
}
