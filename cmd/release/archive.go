package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// An entry is a file of an archive, and where its contents are.
type entry struct {
	name, source string
	executable   bool
}

func (e entry) mode() fs.FileMode {
	if e.executable {
		return 0o755
	}
	return 0o644
}

// stamp is every entry's time, so that one commit always gives the same archives.
func stamp() time.Time { return time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) }

// entriesBelow lists some files and folders of a folder, under a prefix.
func entriesBelow(dir, prefix string, names ...string) (entries []entry, err error) {
	for _, name := range names {
		err = errors.Join(err, fs.WalkDir(os.DirFS(dir), name, func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() {
				entries = append(entries, entry{name: path.Join(prefix, name), source: filepath.Join(dir, name)})
			}
			return err
		}))
	}
	return entries, err
}

// sourceEntries lists the files that git tracks. With them, every step of the manual works in an archive as in a clone.
func sourceEntries() ([]entry, error) {
	git := exec.Command("git", "ls-files", "-z")
	git.Stderr = os.Stderr
	names, err := git.Output()
	if err != nil {
		return nil, fmt.Errorf("git ls-files: %w; make a release in a clone", err)
	}
	var entries []entry
	for name := range strings.SplitSeq(strings.TrimSuffix(string(names), "\x00"), "\x00") {
		info, err := os.Stat(name)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry{name: name, source: name, executable: info.Mode()&0o100 != 0})
	}
	return entries, nil
}

// fill writes each entry to wherever start says.
func fill(entries []entry, start func(e entry, size int) (io.Writer, error)) error {
	for _, e := range entries {
		data, err := os.ReadFile(e.source)
		if err != nil {
			return err
		}
		w, err := start(e, len(data))
		if err == nil {
			_, err = w.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func packTar(folder string, entries []entry) ([]byte, error) {
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	archive := tar.NewWriter(packer)
	err := errors.Join(fill(entries, func(e entry, size int) (io.Writer, error) {
		return archive, archive.WriteHeader(&tar.Header{Name: path.Join(folder, e.name), Mode: int64(e.mode()), Size: int64(size), ModTime: stamp()})
	}), archive.Close(), packer.Close())
	return out.Bytes(), err
}

func packZip(folder string, entries []entry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	err := errors.Join(fill(entries, func(e entry, _ int) (io.Writer, error) {
		header := &zip.FileHeader{Name: path.Join(folder, e.name), Method: zip.Deflate, Modified: stamp()}
		header.SetMode(e.mode())
		return archive.CreateHeader(header)
	}), archive.Close())
	return out.Bytes(), err
}
