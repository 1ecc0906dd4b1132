package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"saucerhunt/internal/prose"
	"saucerhunt/internal/schema"
	"saucerhunt/results/report"
)

// flagError rewords the flag library's errors to name the fix.
func flagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return badInputf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	}
	return badInputf("%w; see '%s --help'", err, cmd.CommandPath())
}

// oneArg demands a single argument. What says what it names, as in "a file".
func oneArg(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return badInputf("name %s; usage: %s", what, cmd.UseLine())
		}
		return atMostArgs(1)(cmd, args)
	}
}

func atMostArgs(most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > most {
			return badInputf("unexpected argument %q; usage: %s", prose.Clip(args[most]), cmd.UseLine())
		}
		return nil
	}
}

// A wholeFlag is a decimal whole number in a range. It also reads 1_000_000 and 1e6.
type wholeFlag struct{ value, least, most uint64 }

func (f *wholeFlag) Type() string   { return "N" }
func (f *wholeFlag) String() string { return strconv.FormatUint(f.value, 10) }

func (f *wholeFlag) Set(text string) error {
	value, err := strconv.ParseUint(strings.ReplaceAll(text, "_", ""), 10, 64)
	const exactBelow = 1 << 53
	if x, floatErr := strconv.ParseFloat(text, 64); err != nil && floatErr == nil && x >= 0 && x < exactBelow && x == math.Trunc(x) {
		value, err = uint64(x), nil
	}
	if err != nil || value < f.least || value > f.most {
		return fmt.Errorf("%q is not allowed; use a whole number from %d to %d", prose.Clip(text), f.least, f.most)
	}
	f.value = value
	return nil
}

// parseChoice finds text among the choices, in any letter case.
func parseChoice(what, text string, choices []string) (string, error) {
	i := slices.IndexFunc(choices, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(text)) })
	if i < 0 {
		return "", errors.New(schema.UnknownChoice(what, text, choices))
	}
	return choices[i], nil
}

// A choiceFlag is one of a type's choices.
type choiceFlag[C schema.Enum] struct {
	what  string
	value C
}

func (f *choiceFlag[C]) Type() string   { return strings.ToUpper(f.what) }
func (f *choiceFlag[C]) String() string { return string(f.value) }

func (f *choiceFlag[C]) Set(text string) error {
	value, err := parseChoice(f.what, text, f.value.Choices())
	f.value = C(value)
	return err
}

func addFormatFlag(cmd *cobra.Command) *choiceFlag[report.Format] {
	format := &choiceFlag[report.Format]{what: "format", value: report.Table}
	cmd.Flags().Var(format, "format", prose.List(format.value.Choices(), "or"))
	return format
}
