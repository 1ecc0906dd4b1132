// Package export writes a study's data as tidy CSVs and replays.
package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"saucerhunt/internal/outdir"
	"saucerhunt/internal/present"
	"saucerhunt/internal/prose"
	"saucerhunt/netplay/server"
	"saucerhunt/study/internal/store"
)

const (
	participantsName = "participants.csv"
	trialsName       = "trials.csv"
	shotsName        = "shots.csv"
	answersName      = "answers.csv"
	replaysDir       = "replays"
)

// Names returns those that Write may write over.
func Names() []string {
	return []string{participantsName, trialsName, shotsName, answersName, replaysDir}
}

// An exporter has a row for each of a table's lines.
type exporter struct {
	store.Data
	attempts []attemptRow
	shots    []shotRow
	answers  []answerRow
	replays  []outdir.File
}

// Write exports data that was read with its logs, and returns a line on what it wrote.
func Write(dir string, data store.Data) (string, error) {
	e := exporter{Data: data}
	for _, record := range data.Records {
		for _, answer := range record.Answers {
			e.answers = append(e.answers, answerRow{record.Number, answer})
		}
		for _, attempt := range record.Attempts {
			if err := e.add(attemptRow{record, attempt}); err != nil {
				return "", fmt.Errorf("the log of participant %d's trial %d %w", record.Number, attempt.Trial, err)
			}
		}
	}
	if err := e.removeStaleReplays(dir); err != nil {
		return "", err
	}
	who := prose.Either(data.Simulated, "simulated participant", "participant")
	return fmt.Sprintf("%s, %s, %s, %s and %s", present.Counted(len(data.Records), who), present.Counted(len(e.attempts), "attempt"),
			present.Counted(len(e.shots), "shot"), present.Counted(len(e.answers), "answer"), present.Counted(len(e.replays), "replay")),
		outdir.Write(dir, append(e.replays,
			present.TableFile(participantsName, data.Records, e.participant), present.TableFile(trialsName, e.attempts, e.attempt),
			present.TableFile(shotsName, e.shots, e.shot), present.TableFile(answersName, e.answers, e.answer))...)
}

func (e *exporter) add(row attemptRow) error {
	if e.attempts = append(e.attempts, row); !row.Played {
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
		line := shotRow{participant: row.record.Number, trial: row.Trial, attempt: row.Number, condition: row.Condition, number: i + 1, Shot: shot}
		if hunt := log.Game.Hunt; hunt != nil && int(shot.Weapon) < len(hunt.Config.Weapons) {
			line.weapon = hunt.Config.Weapons[shot.Weapon].Name
		}
		e.shots = append(e.shots, line)
	}
	e.replays = append(e.replays, outdir.File{Name: e.replayName(row), Make: row.Log})
	return nil
}

func (e *exporter) replayName(row attemptRow) string {
	if !row.Played {
		return ""
	}
	who := prose.Either(e.Simulated, "simulated", "participant")
	return path.Join(replaysDir, fmt.Sprintf("%s-%d-trial-%d-attempt-%d.json", who, row.record.Number, row.Trial, row.Number))
}

// removeStaleReplays carries a withdrawal into a folder that was exported before it.
func (e *exporter) removeStaleReplays(dir string) error {
	current := map[string]bool{}
	for _, file := range e.replays {
		current[file.Name] = true
	}
	names, err := fs.Glob(os.DirFS(dir), replaysDir+"/*-*-trial-*-attempt-*.json")
	for _, name := range names {
		if !current[name] {
			err = errors.Join(err, os.Remove(filepath.Join(dir, filepath.FromSlash(name))))
		}
	}
	return err
}
