// Package export writes a study's data as tidy CSVs, its answers as JSON, and replays.
package export

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"

	"saucerhunt/internal/lists"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results/present"
)

const (
	participantsName = "participants.csv"
	trialsName       = "trials.csv"
	shotsName        = "shots.csv"
	answersName      = "answers.csv"
	typedName        = "answers.json"
	// ReplaysDir is the folder of the replays.
	ReplaysDir = "replays"
)

// Names returns the names of the files that an export may overwrite.
func Names() []string {
	return []string{participantsName, trialsName, shotsName, answersName, typedName, ReplaysDir}
}

// IsIn reports whether a folder holds any of an export.
func IsIn(dir string) bool {
	ours := regexp.MustCompile(`simulated\W+participant\W|"simulated": \w+,\s+"answers"`)
	return savedReplays(dir) != nil || outdir.AnyMatches(dir, ours, participantsName, trialsName, shotsName, answersName, typedName)
}

// An exporter collects the rows of each table.
type exporter struct {
	store.Data
	attempts []attemptRow
	shots    []shotRow
	answers  []answerRow
	replays  []outdir.File
}

// Batch returns the export's files for a folder, and a line that sums them up. The data must have been read with its logs.
func Batch(dir string, data store.Data) (outdir.Batch, string, error) {
	e := exporter{Data: data}
	for _, record := range data.Records {
		for _, answer := range record.Answers {
			e.answers = append(e.answers, answerRow{record.Number, answer})
		}
		for _, attempt := range record.Attempts {
			if err := e.add(attemptRow{record, attempt}); err != nil {
				return outdir.Batch{}, "", fmt.Errorf("the log of participant %d's trial %d %w", record.Number, attempt.Trial, err)
			}
		}
	}
	files := append(slices.Clip(e.replays),
		present.TableFile(participantsName, data.Records, e.participant), present.TableFile(trialsName, e.attempts, e.attempt),
		present.TableFile(shotsName, e.shots, e.shot), present.TableFile(answersName, e.answers, e.answer), present.FileOf(typedName, e.writeTyped))
	who := prose.Either(data.Simulated, "simulated participant", "participant")
	summary := fmt.Sprintf("%s, %s, %s, %s and %s", present.Counted(len(data.Records), who), present.Counted(len(e.attempts), "attempt"),
		present.Counted(len(e.shots), "shot"), present.Counted(len(e.answers), "answer"), present.Counted(len(e.replays), "replay"))
	return outdir.Batch{Files: files, Earlier: savedReplays(dir)}, summary, nil
}

func (e *exporter) add(row attemptRow) error {
	e.attempts = append(e.attempts, row)
	if !row.Played {
		return nil
	}
	text, err := row.Log()
	if err != nil {
		return err
	}
	log, err := server.ParseLog(string(text))
	if err != nil {
		return err
	}
	for i, shot := range log.Shots() {
		e.shots = append(e.shots, shotRow{
			participant: row.record.Number, trial: row.Trial, attempt: row.Number, condition: row.Condition, number: i + 1,
			Shot: shot, gameCells: e.Plan.GameKind().ShotCells(log.Game, shot),
		})
	}
	e.replays = append(e.replays, outdir.File{Name: e.replayName(row), Make: row.Log})
	return nil
}

func (e *exporter) replayName(row attemptRow) string {
	if !row.Played {
		return ""
	}
	who := prose.Either(e.Simulated, "simulated", "participant")
	return path.Join(ReplaysDir, fmt.Sprintf("%s-%d-trial-%d-attempt-%d.json", who, row.record.Number, row.Trial, row.Number))
}

// savedReplays returns the files in a folder that have such a name as replayName gives.
func savedReplays(dir string) []string {
	names, _ := fs.Glob(os.DirFS(dir), ReplaysDir+"/*") // which fails only for a bad pattern
	return lists.Where(names, regexp.MustCompile(`/(simulated|participant)-\d+-trial-\d+-attempt-\d+\.json$`).MatchString)
}
