package main

import (
	"errors"
	"net"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
	"saucerhunt/labs/study"
)

func newStudyServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [DESIGN]",
		Short: "Serve a study to participants' browsers",
		Long: `Serve a study, and print its link and that of its status page. Stop it and start
it again at any time: everyone resumes where they were. Once --db has data, the
design cannot change. To reach people, put it behind a TLS proxy.

` + designOrDefaultHelp(),
		Example: `  saucerhunt study serve
  saucerhunt study serve queue-study --listen 127.0.0.1:8000 --db runs/queue.db`,
		Args: atMostArgs(1),
	}
	listen := addListenFlag(cmd)
	db := addDBFlag(cmd, studyDB())
	source := addDesignFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		design, err := source.loadDesign(cmd, args)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", listen.String())
		if err != nil {
			return listen.failed(err)
		}
		// A closed standard output must not end the study.
		signal.Ignore(syscall.SIGPIPE)
		news := newAsyncPrinter()
		defer news.close()
		server, err := study.Serve(listener, design, db.String(), study.ServeOptions{
			News: func(line string) { news.printf(cmd.OutOrStdout(), "%s\n", line) },
			Warn: func(line string) { news.printf(cmd.ErrOrStderr(), "saucerhunt: warning: %s\n", line) },
		})
		if err != nil {
			return errors.Join(dbError(err), listener.Close())
		}
		say(cmd, "Serving %s. Its data is in %s.\n  Link for participants: http://%s/\n  Status, for you alone: http://%[3]s/%s\n",
			design, db, reachable(serving.Address(listener)), server.StatusPath())
		if design.HasPresetConsent() {
			warnOf(cmd, "study.consent is a preset's, which names no researcher. Before you invite people, write your own; 'saucerhunt study show' prints a design to edit.")
		}
		if !website.Embedded(webclient.InStudy).Built() {
			warnOf(cmd, "nobody can play a trial. "+website.NotBuilt)
		}
		<-cmd.Context().Done()
		if err := server.Close(); err != nil {
			return err
		}
		return interruption("the study has stopped, and its data is in " + db.String())
	}
	return cmd
}
