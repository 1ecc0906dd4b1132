package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/testscript"
)

// samples copies testdata/folders into the script's folder. Version 0.1.0 saved those, but for the ones named format-2.
// Some of their large files are left out, and /ORIGINALS stands for the folder that held their traces.
func samples(ts *testscript.TestScript, _ bool, _ []string) {
	source := os.DirFS("testdata/folders")
	ts.Check(fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if ts.Check(err); entry.IsDir() {
			return os.MkdirAll(ts.MkAbs(name), 0o777)
		}
		data, err := fs.ReadFile(source, name)
		ts.Check(err)
		return os.WriteFile(ts.MkAbs(name), bytes.ReplaceAll(data, []byte("/ORIGINALS"), []byte(filepath.ToSlash(ts.MkAbs(".")))), 0o600)
	}))
}

// append FILE LINE adds a line to a file.
func appendLine(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+args[1]+"\n"), 0o600))
}
