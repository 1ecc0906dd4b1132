package outdir

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"saucerhunt/internal/fileio"
)

// restrict closes the batch's folders and their marker to others. A failure, as on a file
// system with no permissions or in another user's folder, is no error: each file is private by itself.
func (b Batch) restrict(dir string) {
	const ownerOnly = 0o700
	_, folders := b.names()
	for folder := range folders {
		if inner := filepath.Join(dir, filepath.FromSlash(folder)); folder != "." && isFolder(inner) {
			_ = os.Chmod(inner, ownerOnly)
		}
	}
	_ = os.Chmod(filepath.Join(dir, ExperimentName), fileio.Private)
	if !b.hadAnotherUse(dir) {
		_ = os.Chmod(dir, ownerOnly)
	}
}

// hadAnotherUse reports whether the folder holds other things from before it was claimed, as a
// home folder does, or is open to all, as /tmp is. Who may enter such a folder is not ours to change.
func (b Batch) hadAnotherUse(dir string) bool {
	if info, err := os.Stat(dir); err != nil || info.Mode()&fs.ModeSticky != 0 {
		return true
	}
	files, folders := b.names()
	marker, unclaimed := os.Stat(filepath.Join(dir, ExperimentName))
	entries, err := os.ReadDir(dir)
	return err != nil || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if name := entry.Name(); files[name] || folders[name] || name == ExperimentName || name == lockName {
			return false
		}
		info, err := entry.Info()
		return err != nil || unclaimed != nil || !info.ModTime().After(marker.ModTime())
	})
}
