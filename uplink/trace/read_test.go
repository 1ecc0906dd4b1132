package trace_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"saucerhunt/uplink/trace"
)

// A sample is a file's text and what it must give: its times in ms, with x for
// a loss; its step, if that is not a second; and words from one of its notes.
type sample struct {
	name, text, want string
	step             time.Duration
	note             string
}

func spell(t *trace.Trace) string {
	var words []string
	for _, d := range slices.Concat(t.RTTs, t.Opportunities) {
		if d == trace.Lost {
			words = append(words, "x")
		} else {
			words = append(words, strconv.FormatFloat(float64(d)/1e6, 'f', -1, 64))
		}
	}
	return strings.Join(words, " ")
}

func check(t *testing.T, kind trace.Kind, samples []sample) {
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			got, err := trace.Parse(s.text)
			if err != nil {
				t.Fatal(err)
			}
			if s.step == 0 && kind != trace.Mahimahi {
				s.step = time.Second
			}
			if got.Kind != kind || spell(got) != s.want || got.Step != s.step {
				t.Errorf("got %s %q every %v, want %s %q every %v", got.Kind, spell(got), got.Step, kind, s.want, s.step)
			}
			if !strings.Contains(strings.Join(got.Notes, " "), s.note) {
				t.Errorf("the notes %q lack %q", got.Notes, s.note)
			}
		})
	}
}

func mahimahiSamples() []sample {
	return []sample{
		{name: "bursts", text: "0\n4\n4\n\n19\n", want: "0 4 4 19"},
		{name: "one line", text: "1\n", want: "1", note: "rtt_ms"},
		{name: "round trips that happen to rise", text: "20\n20\n21", want: "20 20 21", note: "rtt_ms"},
	}
}

func TestMahimahi(t *testing.T) { check(t, trace.Mahimahi, mahimahiSamples()) }

// refusals maps a text to words of its error.
func refusals() map[string]string {
	var rising strings.Builder
	for i := range 50 {
		rising.WriteString(strconv.Itoa(10*i) + "\n")
	}
	return map[string]string{
		" \n":                                          "is empty",
		"Dear reader,\nthere is no log.":               "is not ping's output",
		"ping: unknown host nowhere\n":                 "is not ping's output",
		"Server 192.0.2.1 port 80:\nup\ndown\n":        "is not ping's output",
		linuxHeader:                                    "no probes",
		linuxHeader + unixSummary(5, 5):                "without -q",
		"16 bytes from 192.0.2.1: icmp_seq=1 ttl=60\n": "no time",
		unix(1) + "64 bytes from h: icmp_seq=99999999999999999999 time=1 ms\n":   "line 2: the sequence number",
		unix(1) + "9000000000000 packets transmitted, 1 received, 100% loss\n":   "line 2: the summary",
		strings.Repeat(linuxHeader+unixSummary(1_500_000, 0), 2):                 "two million",
		"64 bytes from h: icmp_seq=1 ttl=9 time=99999999999999999999999999 ms\n": "an hour",
		"0\n0\n":                       "only zeros",
		"5\n99999999999999999999\n":    "line 2: the time is beyond",
		rising.String() + "7\n500\n":   "line 51: the times of a Mahimahi trace must not fall",
		"a,b\n1,2\n":                   `its columns are "a" and "b"`,
		"time,score\n1,7\n2,3\n":       `its columns are "time" and "score"`,
		"rtt_a,rtt_b\n1,2\n":           `any of "rtt_a" and "rtt_b"`,
		"rtt\n12\nfast\n":              `line 3: "fast"`,
		"12.5\n1O\n":                   `line 2: "1O"`,
		"rtt\n12%\n":                   "not a round-trip time",
		"1,20\n2,35\n3,21\n":           "two columns",
		"n;rtt\n1;1,234\n2;35\n":       "decimal point",
		"seq,rtt\n1,5\n9000000000,6\n": "two million",
		"rtt_s\n4000\n":                "an hour",
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals() {
		if got, err := trace.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v and %v, want an error with %q", text, got != nil, err, want)
		}
	}
}

func TestReadLeavesThePathToTheCaller(t *testing.T) {
	_, err := trace.Read(filepath.Join(t.TempDir(), "absent.txt"))
	if !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "absent") {
		t.Errorf("got %v", err)
	}
}

func readBytes(t *testing.T, data []byte) *trace.Trace {
	t.Helper()
	path := filepath.Join(t.TempDir(), "log.txt")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	got, err := trace.Read(path)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func FuzzParse(f *testing.F) {
	for _, s := range slices.Concat(unixSamples(), windowsSamples(), csvSamples(), mahimahiSamples()) {
		f.Add(s.text)
	}
	for text := range refusals() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := trace.Parse(text)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("the error has several lines: %q", err)
			}
			return
		}
		allLost := len(got.RTTs) > 0 && len(got.Replies()) == 0
		if err := got.Check(); (err != nil) != allLost {
			t.Fatalf("Check gives %v for %+v", err, got)
		}
		for _, d := range slices.Concat(got.Replies(), got.Opportunities, []time.Duration{got.Step}) {
			if d < 0 || d%time.Microsecond != 0 {
				t.Fatalf("%v is not whole microseconds", d)
			}
		}
	})
}
