package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"saucerhunt/configs"
	"saucerhunt/internal/datafile"
	"saucerhunt/internal/prose"
	"saucerhunt/results/tracereport"
	"saucerhunt/uplink/trace"
)

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace FILE",
		Short: "Summarize and plot a ping log or a link trace",
		Long: `Summarize and plot a recording of a link, as the key network.trace would read it.

FILE is the output of ping on Linux, macOS, BusyBox or Windows, in any language;
that of fping, irtt, psping or UDPing; a list or a table of round-trip times; or a
Mahimahi trace. Its form is told from its contents. One that could be read in two
ways is refused, and the error names the flag that settles it. It may have up to
64 MiB and two million samples. A FILE of - is standard input.`,
		Example: `  saucerhunt trace docs/examples/ping.txt
  saucerhunt trace docs/examples/ping.txt --format json --out runs/ping`,
		Args:                  oneArg("a file"),
		DisableFlagsInUseLine: true,
	}
	options := trace.Options{Prefix: "--"}
	unit := &choiceFlag[trace.Unit]{what: "unit"}
	cmd.Flags().StringVar(&options.Column, "column", "", "the `NAME` of a table's column of round trips, or its number from 1")
	cmd.Flags().Var(unit, "unit", "the unit of the round trips in a list or a table: "+prose.List(unit.value.Choices(), "or"))
	cmd.Flags().StringArrayVar(&options.Where, "where", nil, "keep the rows with `COLUMN=VALUE`, or a ping log's host=NAME; may repeat")
	output := addOutputFlags(cmd, "the summary and its plots")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		defer collectEagerly()()
		options.Unit = unit.value
		var name string
		recorded, err := unlessInterrupted(cmd.Context(), "nothing was summarized", func() (recorded *trace.Trace, err error) {
			name = args[0]
			if configs.IsTraceCopy(name) {
				return readTraceCopy(name, options)
			}
			var text string
			if name, text, err = readInput(args[0], cmd.InOrStdin(), datafile.SizeLimit); err == nil {
				recorded, err = options.Parse(text)
			}
			if err != nil {
				return nil, badInputf("%s: %w", name, err)
			}
			return recorded, nil
		})
		if err != nil {
			return err
		}
		return output.saveAndPrint(cmd, tracereport.Of(name, options, recorded), func() (string, error) {
			// The samples identify a trace, wherever and however it was saved.
			samples, err := json.Marshal(recorded)
			return fmt.Sprintf("Summary of a trace with SHA-256 %x.", sha256.Sum256(samples)), err
		})
	}
	return cmd
}

func readTraceCopy(path string, options trace.Options) (*trace.Trace, error) {
	if options.Column != "" || options.Unit != "" || len(options.Where) > 0 {
		return nil, badInputf("%s: is a folder's copy of a trace that has been read, to which --column, --unit and --where do not apply", path)
	}
	recording, _, err := configs.ReadTraceCopy(path)
	if err != nil {
		return nil, badInputf("%s: %w", path, err)
	}
	return trace.Of(recording), nil
}
