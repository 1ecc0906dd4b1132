package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadText returns a file's text as DecodeText gives it, and refuses a file of more
// than limit bytes. Its errors leave the path for the caller to name.
func ReadText(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer file.Close()
	var data bytes.Buffer
	switch info, err := file.Stat(); {
	case err == nil && info.IsDir():
		return "", errors.New("is a folder; name a file")
	case err == nil && info.Size() > int64(limit):
		return "", tooLarge(limit)
	case err == nil:
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	return readInto(&data, file, limit)
}

// ReadTextFrom reads a stream, such as standard input, as ReadText reads a file.
func ReadTextFrom(r io.Reader, limit int) (string, error) {
	return readInto(new(bytes.Buffer), r, limit)
}

func readInto(data *bytes.Buffer, r io.Reader, limit int) (string, error) {
	if _, err := data.ReadFrom(io.LimitReader(r, int64(limit)+1)); err != nil {
		return "", withoutPath(err)
	}
	if data.Len() > limit {
		return "", tooLarge(limit)
	}
	return DecodeText(data.Bytes())
}

func tooLarge(limit int) error {
	size := fmt.Sprintf("%d KiB", limit>>10)
	if limit%(1<<20) == 0 {
		size = fmt.Sprintf("%d MiB", limit>>20)
	}
	return fmt.Errorf("is larger than the limit of %s; check that it is the right file", size)
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// DecodeText converts UTF-8, Windows-1252, or UTF-16 with a byte-order mark, to
// UTF-8 with no mark and with \n at the ends of lines. Of any other code page
// it keeps the ASCII.
func DecodeText(data []byte) (string, error) {
	unmarked := unicode.UTF8
	if !utf8.Valid(data) { // of the whole file: html/charset looks only at its start
		unmarked = charmap.Windows1252
	}
	var decoded strings.Builder
	decoded.Grow(len(data))
	if _, err := io.Copy(&decoded, transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(unmarked.NewDecoder()))); err != nil {
		return "", fmt.Errorf("cannot be decoded (%w); save it as UTF-8", err)
	}
	const byteOrderMark, dosEndOfFile = "\uFEFF", "\x1a"
	text := strings.TrimRight(strings.TrimLeft(decoded.String(), byteOrderMark), dosEndOfFile)
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fmt.Errorf("line %d has zero bytes, so the file is damaged there, is not a text file, "+
			"or is in UTF-32, or in UTF-16 with no byte-order mark; remove them, or save it as UTF-8", strings.Count(before, "\n")+1)
	}
	return text, nil
}
