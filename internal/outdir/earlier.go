package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"saucerhunt/internal/fileio"
)

// AnyMatches reports whether the contents of any of those files in a folder match. It tells our files from a user's of the same names.
func AnyMatches(dir string, ours *regexp.Regexp, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		contents, err := os.ReadFile(filepath.Join(dir, filepath.FromSlash(name)))
		return err == nil && ours.Match(contents)
	})
}

// current is the set of the files' names.
func (b Batch) current() map[string]bool {
	names := map[string]bool{}
	for _, file := range b.Files {
		names[file.Name] = true
	}
	return names
}

// names returns the set of all files' names, the earlier ones included, and the set of the folders that they are in.
func (b Batch) names() (files, folders map[string]bool) {
	files, folders = b.current(), map[string]bool{}
	for _, name := range b.Earlier {
		files[name] = true
	}
	for name := range files {
		folders[path.Dir(name)] = true
	}
	return files, folders
}

func (b Batch) removeStale(dir string) error {
	current := b.current()
	for _, name := range b.Earlier {
		if current[name] {
			continue
		}
		if err := os.Remove(filepath.Join(dir, filepath.FromSlash(name))); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Failure(name, err)
		}
	}
	return nil
}

// tidy removes what killed programs left of these files, and inner folders that are left empty. The batch is saved even if that fails.
func (b Batch) tidy(dir string) {
	files, folders := b.names()
	for folder := range folders {
		inner := filepath.Join(dir, filepath.FromSlash(folder))
		_ = fileio.RemoveStrays(inner, func(name string) bool { return files[path.Join(folder, name)] })
		if folder != "." && isFolder(inner) {
			_ = os.Remove(inner) // which fails if it holds anything
		}
	}
}

// isFolder reports whether the path is a folder, and not a link to one.
func isFolder(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}
