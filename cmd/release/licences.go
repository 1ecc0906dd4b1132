package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"saucerhunt/cmd/internal/gotool"
)

// licencesOf lists the licences of Go and of every module in the program or its browser client. It fails if one has none.
func licencesOf(t target) ([]entry, error) {
	root, err := gotool.Run(nil, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	dirs := map[string]string{"go": root}
	for program, system := range map[string]target{"./cmd/saucerhunt": t, "./cmd/saucerhunt-web": {"js", "wasm"}} {
		list, err := gotool.Run(system.env(), "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", program)
		if err != nil {
			return nil, err
		}
		for line := range strings.SplitSeq(list, "\n") {
			if module, dir, found := strings.Cut(line, " "); found {
				dirs[module] = dir
			}
		}
	}
	// The Go fonts have a licence of their own, inside their module.
	entries := []entry{{name: "licences/go-fonts/README", source: filepath.Join(dirs["golang.org/x/image"], "font", "gofont", "ttfs", "README")}}
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|third_party_licenses)`)
	for _, module := range slices.Sorted(maps.Keys(dirs)) {
		files, err := os.ReadDir(dirs[module])
		if err != nil {
			return nil, err
		}
		var names []string
		for _, file := range files {
			if isLicence.MatchString(file.Name()) {
				names = append(names, file.Name())
			}
		}
		if names == nil {
			return nil, fmt.Errorf("%s has no licence in %s", module, dirs[module])
		}
		found, err := entriesBelow(dirs[module], path.Join("licences", module), names...)
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	return entries, nil
}
