package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"saucerhunt/internal/outdir"
	"saucerhunt/results"
	"saucerhunt/results/report"
	"saucerhunt/uplink/trace"
)

func newTraceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace FILE",
		Short: "Summarize and plot a ping log or a link trace",
		Long: `Summarize and plot a recording of a link, as the key network.trace would read it.

FILE is the output of ping on Linux, macOS, BusyBox or Windows, in any language;
a list or a table of round-trip times; or a Mahimahi trace. Its form is told from
its contents. It may have up to 64 MiB and two million samples.`,
		Example: `  saucerhunt trace docs/examples/ping.txt
  saucerhunt trace docs/examples/ping.txt --format json --out runs/ping`,
		Args:                  oneArg("a file"),
		DisableFlagsInUseLine: true,
	}
	output := addOutputFlags(cmd, "the summary and its plots")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := args[0]
		recorded, err := unlessInterrupted(cmd.Context(), "nothing was summarized", func() (*trace.Trace, error) {
			recorded, err := trace.Read(path)
			if err != nil {
				return nil, badInputf("%s: %w", path, err)
			}
			return recorded, nil
		})
		if err != nil {
			return err
		}
		if err := output.out.claim(func(dir string) error { return claimForTrace(dir, recorded) }); err != nil {
			return err
		}
		result := traceReport(path, recorded)
		return errors.Join(output.save(result, writtenBy()), output.print(cmd, result))
	}
	return cmd
}

// claimForTrace knows a trace by its samples, wherever and however it was saved.
func claimForTrace(dir string, recorded *trace.Trace) error {
	samples, err := json.Marshal(recorded)
	if err != nil {
		return err
	}
	return outdir.ClaimFor(dir, fmt.Sprintf("Summary of a trace with SHA-256 %x.", sha256.Sum256(samples)), report.SavedNames()...)
}

func traceReport(path string, t *trace.Trace) report.Report {
	from := report.Recording{Path: path, Kind: string(t.Kind), Notes: t.Notes, Unusable: t.Check()}
	if t.Kind == trace.Mahimahi {
		return report.OfOpportunities(from, t.Opportunities)
	}
	return report.OfProbes(from, results.Probes{RTTs: t.RTTs, Step: t.Step, Duplicates: t.Duplicates})
}
