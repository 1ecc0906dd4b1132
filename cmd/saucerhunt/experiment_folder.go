package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"saucerhunt/configs"
	"saucerhunt/headless"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/rundir"
	"saucerhunt/internal/webpage"
	"saucerhunt/netplay"
	"saucerhunt/results/report"
)

// configText returns the text that identifies an experiment's folder. If the
// folder has the same experiment as a version with fewer keys wrote it, it returns that.
func configText[C configs.Config](dir string, defaults, config C, comment string) []byte {
	text := configs.Grid[C]{Base: config}.Encode(comment)
	opening, _, _ := strings.Cut(string(text), "format_version")
	if earlier, err := os.ReadFile(filepath.Join(dir, "config.toml")); err == nil && strings.HasPrefix(string(earlier), opening+"format_version") {
		if saved, err := configs.Parse(defaults, "", string(earlier)); err == nil && slices.Equal(configs.Changes(defaults, saved), configs.Changes(defaults, config)) {
			return earlier
		}
	}
	return text
}

func openFolder(dir string, config loaded, comment string, plots bool) (out *rundir.Folder, err error) {
	if config.targets != nil {
		out, err = rundir.OpenWith(dir, configText(dir, netplay.DefaultRangeConfig(), config.targets.Base, comment), rangeColumns())
	} else {
		out, err = rundir.Open(dir, configText(dir, headless.DefaultConfig(), config.hunt.Base, comment))
	}
	// A result saved without plots may have had a page put beside it since.
	if err != nil || !plots || out.HasResult() && outdir.Vacant(dir, webpage.FiguresDir) != nil {
		return out, err
	}
	if err := outdir.Vacant(dir, webpage.ReportName, webpage.FiguresDir); err != nil {
		out.Discard()
		return nil, err
	}
	return out, nil
}

func (f *experimentFlags) commit(out *rundir.Folder, result report.Report, record string) error {
	var document bytes.Buffer
	if err := result.Write(&document, report.JSON); err != nil {
		return err
	}
	if err := out.Commit(document.Bytes()); err != nil {
		return err
	}
	return result.SavePlots(f.out.String(), record+". "+writtenBy())
}
