// Build compiles the browser client into a folder, which is then a static site.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"saucerhunt/cmd/internal/gotool"
	"saucerhunt/internal/outdir"
	"saucerhunt/labs/netplay/website"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/webbuild DIR")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "building the browser client:", err)
		os.Exit(1)
	}
}

func build(dir string) error {
	root, err := gotool.Run(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	source, err := gotool.Run(nil, "list", "-f", "{{.Dir}}", "saucerhunt/labs/netplay/website")
	if err != nil {
		return err
	}
	copyOf := func(name string, from ...string) outdir.File {
		return outdir.File{Name: name, Make: func() ([]byte, error) { return os.ReadFile(filepath.Join(append(from, name)...)) }}
	}
	return outdir.Write(dir,
		outdir.File{Name: website.Program, Make: program}, copyOf(website.Loader, root, "lib", "wasm"), copyOf(website.Page, source, "static"))
}

// program is compressed here, and by no server, so that any host gives the small file.
func program() (_ []byte, err error) {
	scratch, err := os.MkdirTemp("", "saucerhunt-web")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	path := filepath.Join(scratch, "client.wasm")
	if _, err := gotool.Run([]string{"GOOS=js", "GOARCH=wasm"}, "build", "-trimpath", "-ldflags=-s -w", "-o", path, "saucerhunt/cmd/saucerhunt-web"); err != nil {
		return nil, err
	}
	plain, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err = packer.Write(plain)
	err = errors.Join(err, packer.Close())
	return packed.Bytes(), err
}
