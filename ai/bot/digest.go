package bot

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
)

// Digest tells one version of a program from another, by its command's words and the contents of the files that those name.
// It leaves out the first word if a later one names a file, since that is an interpreter, whose path differs between machines.
func (p *Program) Digest() string {
	words := strings.Fields(p.options.Command)
	namesFile := false
	for i := len(words) - 1; i >= 0; i-- {
		if contents, isFile := digestOfFile(strings.Trim(words[i], `"'`)); i == 0 && namesFile {
			words[i] = ""
		} else if isFile {
			words[i], namesFile = contents, true
		}
	}
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(words, " "))))
}

func digestOfFile(path string) (string, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	file, err := os.Open(path)
	if err != nil {
		return "", false
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), err == nil
}
