package trace

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/prose"
	"saucerhunt/uplink/link"
)

// Options settle what a file leaves open. One that cannot apply to the file's form is an error.
type Options struct {
	// Column is the name of a table's column of round trips, or its number from 1.
	Column string
	// Unit is that of the round trips in a list or a table, whatever the header says.
	Unit Unit
	// Where keeps the rows that meet every condition. Each entry is COLUMN=VALUE, or
	// several joined by commas, or empty. A ping log has one column, host.
	// COLUMN=* says that a column tells nothing of links, losses or sequence.
	// COLUMN=VALUE:lost makes losses of a table's rows that have the value, and
	// COLUMN=*:lost makes losses of the numbers that a column skips.
	Where []string

	// Prefix is how the caller spells these options: errors put it in front of
	// column, unit and where. It is "--" for flags and "network.trace_" for config keys.
	Prefix string
}

// A Unit is a unit of time. The empty Unit goes by the file.
type Unit string

// The units.
const (
	Seconds      Unit = "s"
	Milliseconds Unit = "ms"
	Microseconds Unit = "us"
)

// Choices lists the valid units, but for the empty one.
func (Unit) Choices() []string { return link.TraceUnit("").Choices() }

func (u Unit) duration() time.Duration { return datafile.TimeUnit(string(u)) }

// A condition holds for the rows that have a value in a column.
type condition struct{ column, value string }

// These values of a condition drop no rows. See Options.Where.
const (
	anyValue   = "*"
	lostSuffix = ":lost"
)

// conditions checks the options, and splits Where. A comma starts a condition only if an = follows it.
func (o Options) conditions() ([]condition, error) {
	if o.Unit != "" && !slices.Contains(o.Unit.Choices(), string(o.Unit)) {
		return nil, fmt.Errorf("%sunit is %s; use %s", o.Prefix, quoted(string(o.Unit)), prose.List(o.Unit.Choices(), "or"))
	}
	var conditions []condition
	for _, entry := range o.Where {
		if entry == "" {
			continue
		}
		for i, part := range strings.Split(entry, ",") {
			switch column, value, found := strings.Cut(part, "="); {
			case found && strings.TrimSpace(column) != "":
				conditions = append(conditions, condition{strings.TrimSpace(column), strings.TrimLeft(value, " ")})
			case i > 0:
				conditions[len(conditions)-1].value += "," + part
			default:
				return nil, fmt.Errorf("%swhere is %s; write COLUMN=VALUE", o.Prefix, quoted(entry))
			}
		}
	}
	return conditions, nil
}

// refuseUnless returns an error if an option is set that a form of file has no use for.
func (r *reader) refuseUnless(form string, useful ...string) error {
	for _, option := range []struct {
		name string
		set  bool
	}{{"column", r.Column != ""}, {"unit", r.Unit != ""}, {"where", len(r.conditions) > 0}} {
		if option.set && !slices.Contains(useful, option.name) {
			return fmt.Errorf("is %s, to which %s%s does not apply; leave that out", form, r.Prefix, option.name)
		}
	}
	return nil
}

// severalLinksError asks the user to choose one of a column's values.
func (r *reader) severalLinksError(column string, values []string) error {
	return fmt.Errorf("holds more than one link: %s is %s; choose one with %swhere, such as %s, or give %s if they are one link",
		quoted(column), quotedList(values), r.Prefix, conditionText(column, values[len(values)-1]), conditionText(column, anyValue))
}

// conditionText is a condition for the user to copy, so it is not clipped unless it is absurdly long.
func conditionText(column, value string) string { return fmt.Sprintf("%.200q", column+"="+value) }
