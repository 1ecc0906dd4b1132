package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newStudyExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [DESIGN]",
		Short: "Write a study's data as CSVs and replays",
		Long: `Write participants.csv, trials.csv, shots.csv, answers.csv and each trial's replay,
and answers.json, which has each answer exactly as it was typed.
Exporting to a folder again removes from it whoever has withdrawn since.

` + storedDesign,
		Example: "  saucerhunt study export --db runs/dry-run.db --out runs/tables",
		Args:    atMostArgs(1),
	}
	db, out := addDBFlag(cmd, studyDB()), addOutFlag(cmd, "the folder to write (default: beside --db)")
	source := addDesignFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		data, err := db.read(out, "export", source.checkDesign(cmd, args))
		if err != nil {
			return err
		}
		var written string
		if err := out.folder.Save(func(dir string) (err error) {
			written, err = data.Export(dir)
			return err
		}); err != nil {
			return out.notSaved(err)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Exported %s to %s\n", written, out)
		return err
	}
	return cmd
}
