package main

import (
	"os"
	"path/filepath"

	"saucerhunt/internal/fileio"
)

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	file, err := fileio.Create(filepath.Join(dir, "log.json"))
	if err == nil {
		file.Discard()
	}
	return err
}
