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
	"unicode"

	"saucerhunt/uplink/trace"
)

// A sample is a file's text and what it must give: its times in ms, with x for
// a loss; its step, if that is not a second; and words from one of its notes.
type sample struct {
	name, text, want string
	step             time.Duration
	note             string
	options          trace.Options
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
			got, err := s.options.Parse(s.text)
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
		{name: "one line", text: "1\n", want: "1", note: "if they are round trips"},
		{name: "a constant rate", text: "40\n80\n120\n", want: "40 80 120"},
		{name: "declared", text: "# mahimahi\n20\n20\n21", want: "20 20 21"},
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
		unix(1) + "64 bytes from 192.0.2.1: icmp_seq=99999999999999999999 time=1 ms\n": "two million",
		unix(1) + "9000000000000 packets transmitted, 1 received, 100% loss\n":         "line 2: the summary",
		strings.Repeat(linuxHeader+unixSummary(1_500_000, 0), 2):                       "two million",
		"64 bytes from h: icmp_seq=1 ttl=9 time=99999999999999999999999999 ms\n":       "an hour",
		"0\n0\n":                              "only zeros",
		"5\n99999999999999999999\n":           "line 2: the time is beyond",
		rising.String() + "7\n500\n":          "line 51: the times of a Mahimahi trace must not fall",
		"a,b\n1,2\n":                          `its columns are "a" and "b"`,
		"time,score\n1,7\n2,3\n":              `its columns are "time" and "score"`,
		"rtt_a,rtt_b\n1,2\n":                  `any of "rtt_a" and "rtt_b"`,
		"rtt\n12\nfast\n":                     `line 3: "fast"`,
		"12.5\n1O\n":                          `line 2: "1O"`,
		"rtt\n12%\n":                          "not a round-trip time",
		"1,20\n2,35\n3,21\n":                  "two columns",
		"n;rtt\n1;1,234\n2;35\n":              "decimal point",
		"seq,rtt\n1,5\n9000000000,6\n":        "two million",
		"20\n20\n21\n":                        "may be round trips or a Mahimahi trace",
		"40\n40\n40\n":                        "may be round trips or a Mahimahi trace",
		"0.041\n0.039\n":                      "as seconds would be",
		"rtt\n41000\n39000\n":                 "as microseconds would be",
		"ping_us,ping_eu_x\n41,12\n":          "any of",
		"1,234\n1,187\n1,302\n":               "may be 1.234 or 1234",
		"n,frame_time_ms\n1,16\n2,17\n3,16\n": "name the column of round trips with the option column",
		"n,Google (ms),Quad9 (ms)\n1,16,9\n2,12,8\n3,14,9\n": "choose one with the option column",
		"hop,rtt\n1,2\n2,30\n":                               `"hop" is "1" and "2"`,
		"x,rtt\n192.0.2.1,2\n192.0.2.2,30\n":                 "more than one link",
		"Zeit,Ziel,Ping\n10:00:00,Router,2\n10:00:00,Spiel,30\n10:00:01,Router,2\n10:00:01,Spiel,31\n": `where "Ziel=Spiel"`,
		"host,rtt\na\x1b[2J,2\nb\a,30\n":                                  `"a\x1b[2J" and "b\a"`,
		"status,rtt\n200,30\n504,1043\n":                                  `line 3: "status" has "504"`,
		"status,rtt\nok,30\nkaputt,1043\n":                                `line 3: "status" has "kaputt"`,
		"time,rtt\n0,30\n100,20\n200,25\n":                                "seconds or milliseconds",
		"seq,rtt\n10,3\n20,2\n30,3\n40,2\n50,3\n60,2\n":                   "never go up by one",
		"t,rtt\n1,30\n2,20\nKeine Verbindung\n":                           `line 4: "Keine Verbindung" is not a row`,
		"seq=1 lat=12ms\n":                                                "no time that can be read",
		"seq=1 rtt=12h\n":                                                 "no time that can be read",
		unix(1) + "hiccup\n" + unix(1, 1):                                 `line 2: "hiccup" is neither a reply nor a known failure`,
		linuxHeader + unixSummary(1, 1) + linuxHeader + unixSummary(1, 0): "without -q",
		"ttl,seq,rtt\n1,1,2\n2,1,30\n1,2,2\n2,2,31\n":                     `"ttl" is "1" and "2"`,
		"seq,rtt\n1,2\n1,80\n2,3\n2,82\n3,2\n3,81\n":                      "several round trips for most",
		"10:00:00 " + unix(1) + "10:00:01\n10:00:02 " + unix(1):           "line 2: a time with no reply",
		unix(1, 1) + "\n" + unix(1):                                       "line 3: an empty line among the replies of a loop",
		unix(1) + "\n" + unix(1, 1):                                       "line 2: an empty line among the replies of a loop",
		linuxHeader + unix(1, 2) + "[...]\n" + unix(90):                   "line 4: lines are cut out",
		"icmp_seq=1 time=29.4\n":                                          "no time that can be read",
		"rtt=30ms\ntimeout=2s\nrtt=20ms\n":                                `line 2: "timeout=2s" is neither`,
		unix(1) + "Keine Antwort nach 2s\n" + unix(1):                     `line 2: "Keine Antwort nach 2s" is neither`,
		"seq rtt_ms\n1 29.4\n2 31\n":                                      "spaces between its columns",
		answer + "...\n" + answer:                                         "line 2: lines are cut out",
		"{\n \"rtt\": 12\n}\n":                                            "is JSON",
		twoHosts:                                                          `"host" is "h" and "192.0.2.2"`,
		fpingHosts:                                                        `"host" is "a.example" and "b.example"`,
		"rtt_s\n4000\n":                                                   "an hour",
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
	for _, s := range slices.Concat(unixSamples(), toolSamples(), orderSamples(), choiceSamples(), judgedSamples(), windowsSamples(), csvSamples(), mahimahiSamples()) {
		f.Add(s.text)
	}
	for text := range refusals() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := trace.Parse(text)
		if err != nil {
			if strings.ContainsFunc(err.Error(), unicode.IsControl) {
				t.Fatalf("the error has control characters: %q", err)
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
