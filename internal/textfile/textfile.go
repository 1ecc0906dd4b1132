// Package textfile reads text as editors and shells really save it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Read returns a file's text as Decode gives it, and refuses a file of more
// than limit bytes. Its errors leave the path for the caller to name.
func Read(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", withoutPath(err)
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err == nil && info.IsDir():
		return "", errors.New("is a folder; name a file")
	case err == nil && info.Size() > int64(limit):
		return "", tooLarge(limit)
	}
	return ReadFrom(file, limit)
}

// ReadFrom is Read for a stream, such as standard input.
func ReadFrom(r io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return "", withoutPath(err)
	}
	if len(data) > limit {
		return "", tooLarge(limit)
	}
	return Decode(data)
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

// Decode converts UTF-8, UTF-16, UTF-32 or Windows-1252 to UTF-8 with no
// byte-order mark and with \n at the ends of lines.
func Decode(data []byte) (string, error) {
	decoded, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil {
		return "", fmt.Errorf("cannot be decoded (%w); save it as UTF-8", err)
	}
	const byteOrderMark, dosEndOfFile = "\uFEFF", "\x1a"
	text := strings.TrimRight(strings.TrimLeft(string(decoded), byteOrderMark), dosEndOfFile)
	if strings.ContainsRune(text, 0) {
		return "", errors.New("is not a text file; save it as plain text")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}

func encodingOf(data []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// Without a mark, UTF-16 shows by the zero half of each Latin letter.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(parity int) bool { return zeros[parity] > len(data)/4 && zeros[1-parity] < zeros[parity]/4+1 }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.ExpectBOM)
	case starts("\xff\xfe"), mostly(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case starts("\xfe\xff"), mostly(0):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case starts("\xef\xbb\xbf"), utf8.Valid(data):
		return unicode.UTF8
	default:
		return charmap.Windows1252
	}
}
