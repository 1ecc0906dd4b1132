// Saucerhunt is an arcade game and a laboratory for network lag.
// Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"saucerhunt/internal/schema"
)

// The exit statuses.
const (
	statusOK          = 0
	statusFailure     = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

func main() {
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stops = append(stops, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	os.Exit(run(ctx, os.Stdout, os.Stderr, os.Args[1:]))
}

// A badInput is an error that the user can put right in a flag or a file.
type badInput struct{ error }

func (b badInput) Unwrap() error { return b.error }

func badInputf(format string, args ...any) error { return badInput{fmt.Errorf(format, args...)} }

// An interruption says what became of the work when the user stopped it.
type interruption string

func (i interruption) Error() string { return "interrupted: " + string(i) }

func run(ctx context.Context, stdout, stderr io.Writer, args []string) int {
	root := newRootCommand()
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return statusOK
	}
	fmt.Fprintln(stderr, "saucerhunt:", err)
	switch {
	case errors.As(err, new(badInput)):
		return statusBadInput
	case errors.As(err, new(interruption)):
		return statusInterrupted
	default:
		return statusFailure
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "saucerhunt",
		Short: "An arcade game and a laboratory for network lag",
		Long: `Saucer Hunt lets you feel, and measure, what network lag costs a player.

Weapons differ in precision, deadline and impact, and their fire commands leave
through an uplink that needs a gap between sends. With no command, it opens the
game. Or an AI plays thousands of games, to show what the order of sending is worth.`,
		Example: `  saucerhunt
  saucerhunt compare
  saucerhunt run salvo --games 100000
  saucerhunt config show paper > mine.toml`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(newPlayCommand(), newCompareCommand(), newRunCommand(), newSweepCommand(), newMergeCommand(), newReproduceCommand(), newFitCommand(),
		newServeCommand(), newJoinCommand(), newStudyCommand(), newReplayCommand(), newLagCommand(), newTraceCommand(), newTrafficCommand(), newConfigCommand())
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  saucerhunt help compare"
	help.Args = func(_ *cobra.Command, topic []string) error {
		cmd, unknown, _ := root.Find(topic)
		return cmd.ValidateArgs(unknown)
	}
	addPlay(asGroup(root))
	return root
}

// asGroup makes a command print its help, and refuse a subcommand that it lacks.
func asGroup(group *cobra.Command) *cobra.Command {
	group.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				names = append(names, sub.Name())
			}
		}
		return badInput{errors.New(schema.UnknownChoice("command", args[0], names))}
	}
	group.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return group
}

// version is the release, and the commit if the build recorded one.
func version() string {
	const release = "0.1.0"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.12s)", release, setting.Value)
			}
		}
	}
	return release
}
