package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"saucerhunt/internal/datafile"
	"saucerhunt/internal/prose"
	"saucerhunt/results"
	"saucerhunt/results/report"
)

func newFitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fit FILE --x COLUMN --y COLUMN [--by COLUMN]",
		Short: "Fit curves to measurements of delay against outcome",
		Long: `Fit a line and an exponential to each group of rows in a table, and rank the
groups by slope, the steepest fall first. Two points are enough for a line.
With --out it plots them too.

FILE is a table with a header row, separated by commas, semicolons or tabs, of up
to 64 MiB. A FILE of - is standard input. Column names may be in any letter case.`,
		Example: `  saucerhunt fit docs/examples/actions.csv --x delay_ms --y success --by action --out runs/actions
  saucerhunt fit docs/examples/actions.csv --x delay_ms --y success --format json`,
		Args:                  oneArg("a file"),
		DisableFlagsInUseLine: true,
	}
	var request fitRequest
	cmd.Flags().StringVar(&request.x, "x", "", "the `COLUMN` of delays")
	cmd.Flags().StringVar(&request.y, "y", "", "the `COLUMN` of outcomes")
	cmd.Flags().StringArrayVar(&request.by, "by", nil, "the `COLUMN` that names the groups; repeat it, or list several with commas")
	decimal := &choiceFlag[datafile.DecimalMark]{what: "mark", value: datafile.Auto}
	cmd.Flags().Var(decimal, "decimal", "the decimal mark: "+prose.List(decimal.value.Choices(), "or"))
	output := addOutputFlags(cmd, "the fits and their plots")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer collectEagerly()()
		request.decimal = decimal.value
		fits, err := unlessInterrupted(cmd.Context(), "nothing was fitted", func() (results.Fits, error) { return request.fitFile(args[0], cmd.InOrStdin()) })
		if err != nil {
			return err
		}
		return output.saveAndPrint(cmd, report.OfFits(fits), func() (string, error) {
			// The points identify the data, wherever and however it was saved.
			return fmt.Sprintf("Fits of %q against %q by %q, to points with SHA-256 %x.", fits.Y, fits.X, fits.By, digestOf(fits)), nil
		})
	}
	return cmd
}

// collectEagerly keeps the heap near the size of a large file's data, and returns what undoes that.
// The data holds few pointers, so collecting often costs little.
func collectEagerly() (restore func()) {
	const percent = 10
	before := debug.SetGCPercent(percent)
	return func() { debug.SetGCPercent(before) }
}

func digestOf(fits results.Fits) []byte {
	hash := sha256.New()
	for _, group := range fits.Groups {
		// This is how fmt prints a Group, but a point at a time.
		text := fmt.Appendf(nil, "{%v [", group.Key)
		for i, point := range group.Points {
			hash.Write(text)
			text = fmt.Append(text[:0], prose.Either(i > 0, " ", ""), point)
		}
		hash.Write(append(text, "]}\n"...))
	}
	return hash.Sum(nil)
}

func (r fitRequest) fitFile(path string, stdin io.Reader) (fits results.Fits, err error) {
	path, text, err := readInput(path, stdin, datafile.SizeLimit)
	if err == nil {
		fits, err = r.fit(text)
	}
	switch {
	case errors.Is(err, datafile.ErrAmbiguous):
		return fits, badInputf("%s: %w; add --decimal point or --decimal comma", path, err)
	case err != nil:
		return fits, badInputf("%s: %w", path, err)
	}
	return fits, nil
}
