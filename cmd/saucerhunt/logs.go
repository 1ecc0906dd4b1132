package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"saucerhunt/internal/atomicfile"
	"saucerhunt/netplay/server"
)

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := atomicfile.Create(filepath.Join(dir, "log.json"))
	if err == nil {
		file.Discard()
	}
	return err
}

// saveLog names the file by the time and the game's number, and never replaces another.
func saveLog(dir string, log server.Log) (string, error) {
	text, err := log.Encode()
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return "", err
	}
	stem := filepath.Join(dir, fmt.Sprintf("%s-game-%d", time.Now().Format("2006-01-02-150405"), log.ID.Number))
	for path, n := stem+".json", 2; ; path, n = fmt.Sprintf("%s-%d.json", stem, n), n+1 {
		if err := atomicfile.WriteNew(path, text); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
	}
}
