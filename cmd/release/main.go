// Release builds the archives that users download, and their checksums. Run it in the top folder of a clone.
package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/cmd/internal/gotool"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/version"
	"saucerhunt/labs/netplay/website"
)

func main() {
	out := flag.String("out", "dist", "the `folder` to write")
	targets := flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "the `systems` to build for")
	bare := flag.Bool("without-client", false, "leave the browser client out")
	flag.Parse()
	if err := release(*out, strings.Split(*targets, ","), !*bare); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

// A target is a system to build for.
type target struct{ os, arch string }

func (t target) env() []string { return []string{"CGO_ENABLED=0", "GOOS=" + t.os, "GOARCH=" + t.arch} }

func release(out string, targets []string, withClient bool) (err error) {
	scratch, err := os.MkdirTemp("", "saucerhunt-release")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	overlay, err := clientOverlay(scratch, withClient)
	if err != nil {
		return err
	}
	var sums []byte
	for _, name := range targets {
		system, arch, _ := strings.Cut(strings.TrimSpace(name), "/")
		if system == "" || arch == "" {
			return fmt.Errorf("%q is no target; use SYSTEM/ARCH, as in linux/amd64", name)
		}
		name, archive, err := build(target{system, arch}, scratch, overlay)
		if err == nil {
			err = outdir.Write(out, outdir.Holding(name, archive))
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return outdir.Write(out, outdir.Holding("SHA256SUMS", sums))
}

// clientOverlay returns a file for go build's -overlay, which puts a fresh client, or none, in place of whatever the checkout has.
func clientOverlay(scratch string, withClient bool) (string, error) {
	static, err := filepath.Abs(filepath.Join("labs", "netplay", "website", "static"))
	if err == nil && withClient {
		_, err = gotool.Run(nil, "run", "./cmd/webbuild", scratch)
	}
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for _, name := range []string{website.Loader, website.Program} {
		if replace[filepath.Join(static, name)] = ""; withClient {
			replace[filepath.Join(static, name)] = filepath.Join(scratch, name)
		}
	}
	text, _ := json.Marshal(struct{ Replace map[string]string }{replace}) // text always has a JSON form
	path := filepath.Join(scratch, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}

func build(t target, scratch, overlay string) (name string, archive []byte, _ error) {
	program, pack, extension := "saucerhunt", packTar, ".tar.gz"
	if t.os == "windows" {
		program, pack, extension = "saucerhunt.exe", packZip, ".zip"
	}
	built := filepath.Join(scratch, program)
	if _, err := gotool.Run(t.env(), "build", "-trimpath", "-ldflags=-s -w", "-overlay", overlay, "-o", built, "./cmd/saucerhunt"); err != nil {
		return "", nil, err
	}
	licences, err := licencesOf(t)
	if err != nil {
		return "", nil, err
	}
	source, err := sourceEntries()
	if err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("saucerhunt-%s-%s-%s", version.Release, t.os, t.arch)
	archive, err = pack(folder, slices.Concat([]entry{{name: program, source: built, executable: true}}, source, licences))
	return folder + extension, archive, err
}
