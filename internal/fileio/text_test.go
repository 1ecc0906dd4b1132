package fileio

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	const short = "name = \"éclair\" # 5 €\nspeed = 4\n"
	checkEveryEncoding(t, short)
	checkEveryEncoding(t, strings.Repeat("# only ASCII so far\n", 1000)+short)
}

func checkEveryEncoding(t *testing.T, text string) {
	t.Helper()
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			data, err := saved.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", lineEnd)))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := DecodeText(data); got != text || err != nil {
				t.Errorf("%v with %q: got %q, %v", saved, lineEnd, got, err)
			}
		}
	}
}

func TestOtherWideEncodingsAreRefusedByName(t *testing.T) {
	for _, saved := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		data, err := saved.NewEncoder().Bytes([]byte("\r\nspeed = 4\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := DecodeText(data); err == nil || !strings.Contains(err.Error(), "UTF-32, or in UTF-16 with no byte-order mark") {
			t.Errorf("%v: got %v", saved, err)
		}
	}
}

func TestZeroBytesAreRefusedByTheirLine(t *testing.T) {
	if _, err := DecodeText([]byte("time,rtt\r\n1,20\r\n\x00\x002,22\r\n")); err == nil || !strings.HasPrefix(err.Error(), "line 3 has zero bytes") {
		t.Errorf("got %v", err)
	}
}

func TestBinaryIsRefused(t *testing.T) {
	if text, err := DecodeText([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")); err == nil {
		t.Errorf("got %q, want an error", text)
	}
}

func TestReadFromStopsAtTheLimit(t *testing.T) {
	const limit = 1 << 20
	stream := strings.NewReader(strings.Repeat("1\n", limit))
	if _, err := ReadTextFrom(stream, limit); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") || stream.Len() != limit-1 {
		t.Errorf("got %v with %d bytes unread", err, stream.Len())
	}
}
