package study

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"saucerhunt/internal/fileio"
	"saucerhunt/internal/outdir"
	"saucerhunt/internal/version"
	"saucerhunt/labs/study/internal/analysis"
	"saucerhunt/labs/study/internal/export"
	"saucerhunt/labs/study/internal/store"
	"saucerhunt/results/report"
	"saucerhunt/results/webpage"
)

// Data is a study's file as it was when it was read.
type Data struct{ data store.Data }

// Read reads a study's file, which a server may be writing.
func Read(path string) (Data, error) {
	file, err := store.Open(path)
	if err != nil {
		return Data{}, fileError(path, err)
	}
	data, err := file.Data(store.WithLogs)
	if err = errors.Join(err, file.Close()); err != nil {
		return Data{}, fileError(path, err)
	}
	return Data{data}, nil
}

// Check returns an error unless the data is of the design.
func (d Data) Check(of Design) error {
	if differences := d.data.Plan.Differences(of.design.Plan); differences != "" {
		return fmt.Errorf("is not the design that the data was gathered under: %s", differences)
	}
	return nil
}

// Claim readies a folder for Export and Analysis.Save, and refuses one that holds the files of other data.
func (d Data) Claim(folder *outdir.Folder) error {
	if d.data.Simulated {
		return ClaimForDryRun(folder)
	}
	return claim(folder, "Study "+d.data.ID+".")
}

// ClaimForDryRun claims a folder as Data.Claim does, but for a dry run, which need not have been played yet.
func ClaimForDryRun(folder *outdir.Folder) error {
	return claim(folder, "A dry run of a study, with simulated players.")
}

func claim(folder *outdir.Folder, whose string) error {
	return folder.Claim(outdir.Experiment{Facts: []string{whose}}, append(analysis.Names(), export.Names()...)...)
}

// Export writes tidy CSVs, the answers as they were typed, and each attempt's replay, into a folder that has been claimed.
// An analysis in that folder is made again. It returns a line on what it exported.
func (d Data) Export(dir string) (string, error) {
	exported, summary, err := export.Batch(dir, d.data)
	var analysed outdir.Batch
	if err == nil && analysis.IsIn(dir) {
		analysed, err = analysis.Of(d.data, analysis.KeptAllIn(dir)).Batch(dir, version.WrittenBy())
	}
	if err != nil {
		return "", err
	}
	return summary, save(dir, exported, analysed)
}

// save writes both batches, and removes all that was made from earlier data, which may include someone who has withdrawn.
func save(dir string, exported, analysed outdir.Batch) error {
	for _, inner := range []string{".", export.ReplaysDir, webpage.FiguresDir} {
		if err := fileio.RemoveStrays(filepath.Join(dir, inner), func(string) bool { return true }); err != nil {
			return err
		}
	}
	return outdir.Batch{
		Files: slices.Concat(exported.Files, analysed.Files), Earlier: slices.Concat(exported.Earlier, analysed.Earlier), Private: true,
	}.Write(dir)
}

// An Analysis is a study's means and tests.
type Analysis struct {
	analysis analysis.Analysis
	data     store.Data
}

// Analyze leaves out the trials that the design's rules say to, or with keepAll only those that were not played to their end.
func (d Data) Analyze(keepAll bool) Analysis { return Analysis{analysis.Of(d.data, keepAll), d.data} }

// Report returns the analysis for printing.
func (a Analysis) Report() report.Report { return a.analysis.Report() }

// Save writes the HTML report, closed by the footer, and its figures and tables into a folder that has been claimed.
// An export in that folder is made again.
func (a Analysis) Save(dir, footer string) error {
	analysed, err := a.analysis.Batch(dir, footer)
	var exported outdir.Batch
	if err == nil && export.IsIn(dir) {
		exported, _, err = export.Batch(dir, a.data)
	}
	if err != nil {
		return err
	}
	return save(dir, exported, analysed)
}
