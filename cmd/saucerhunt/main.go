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
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"saucerhunt/internal/schema"
	"saucerhunt/internal/version"
)

// The exit statuses.
const (
	statusOK          = 0
	statusFailure     = 1
	statusBadInput    = 2
	statusInterrupted = 130
)

func main() {
	cobra.EnableCommandSorting = false
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stops = append(stops, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the program at once
	os.Exit(run(ctx, os.Stdout, os.Stderr, os.Args[1:]))
}

func run(ctx context.Context, stdout, stderr io.Writer, args []string) int {
	stdout, stderr = plainWriter{stdout}, plainWriter{stderr}
	root := newRootCommand()
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	unlockOut(cmd)
	if err == nil {
		return statusOK
	}
	fmt.Fprintln(stderr, "saucerhunt:", plainly(err))
	switch {
	case errors.As(err, new(interruption)):
		return statusInterrupted
	case errors.As(err, new(badInput)):
		return statusBadInput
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
		Version:       version.OfBuild(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(flagError)
	addGroup(root, "Start here:", newPlayCommand(), newRunCommand(), newCompareCommand(), newConfigCommand())
	addGroup(root, "Experiments:", newSweepCommand(), newMergeCommand(), newReproduceCommand(), newStudyCommand())
	addGroup(root, "Network play and replays:", newServeCommand(), newJoinCommand(), newReplayCommand(), newRecordCommand())
	addGroup(root, "For your own game:", newExportCommand(), newTraceCommand(), newFitCommand(), newTrafficCommand(), newLagCommand())
	root.AddCommand(newEnvCommand())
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

// addGroup lists the commands under a heading of the help.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, cmd := range commands {
		cmd.GroupID = heading
		root.AddCommand(cmd)
	}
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
		slices.Sort(names)
		return badInput{errors.New(schema.UnknownChoice("command", args[0], names))}
	}
	group.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	return group
}
