package datafile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func parsed(t *testing.T, text string, expected ...string) *Table {
	t.Helper()
	table, err := Parse(text, expected...)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return table
}

func numbersIn(table *Table, name string, mark DecimalMark) (Numbers, error) {
	column, err := table.Column(name)
	if err != nil {
		return Numbers{}, err
	}
	return table.Numbers(column, mark)
}

func TestEveryWayToSaveOneTable(t *testing.T) {
	for name, text := range map[string]string{
		"commas":           "delay_ms,hit\n0,0.5\n50,-0.25",
		"semicolons":       "delay_ms;hit\n0;0,5\n50;-0,25\n",
		"tabs":             "\tdelay_ms\thit\n\t0\t0,5\n\t50\t−0,25\n",
		"quoted commas":    "\"delay_ms\", \"hit\"\n0, \"0,5\"\n50, \"-0,25\"\n",
		"commas in a name": "delay_ms;hit;mean, sd, n\n0;0,5;1,5\n50;-0,25;2,5\n",
		"letter case":      " Delay MS ,HIT\n0,.5\n50,-2.5E-1\n",
		"sep line":         "sep=;\ndelay_ms;hit\n0;0,5\n50;-0,25\n",
		"title":            "Results, first try, March\nPlayers,12\n\ndelay_ms,hit\n0,0.5\n50,-0.25\n",
		"padded title":     "Results, March;;\n;;\ndelay_ms;hit;\n0;0,5;\n;;\n50;-0,25;\n",
		"quote in a title": "\"Fast\" play on a 27\" screen\n\"unclosed\ndelay_ms,hit\n0,0.5\n50,-0.25\n",
		"comments":         "# a,\"b\ndelay_ms,hit\n0,0.5\n  # then, later\n50,-0.25\n",
		"commented header": "# Run 3\n# delay_ms,hit\n0,0.5\n50,-0.25\n",
		"row numbers":      "#,delay_ms,hit\n1,0,0.5\n2,50,-0.25\n",
		"joined files":     "delay_ms,hit\n0,0.5\n\uFEFF\"DELAY_MS\",hit\n50,-0.25\n",
		"joined, remarked": "delay_ms,hit\n# first\n0,0.5\ndelay_ms,hit\n50,-0.25\n",
		"percentages":      "delay_ms;hit\n0;50 %\n50;-25,0%\n",
		"lines in a cell":  "delay_ms,hit,note\n0,0.5,\"a\n# b\n1,2\"\n50,-0.25\n",
		"units":            "delay_ms,hit\n0 ms,0.5\n0.05 s,-0.25\n",
		"inches in a cell": "delay_ms,screen,hit\n0,27\" wide,0.5\n50,24\",-0.25\n",
		"Qualtrics": "Progress,Finished,delay_ms,hit\nProgress,Finished,\"Added\ndelay\",Did it hit?\n" +
			`"{""ImportId"":""progress""}","{""ImportId"":""finished""}","{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"` + "\n100,1,0,0.5\n100,1,50,-0.25\n",
		"guarded and wide ": "delay_ms,hit\n0,0.5\n５０,'-0.25\n",
	} {
		for _, expected := range [][]string{nil, {"delay_ms", "hit"}} {
			table := parsed(t, text, expected...)
			x, errX := numbersIn(table, "delay_ms", Auto)
			y, errY := numbersIn(table, "hit", Auto)
			if got := fmt.Sprint(x.Values, y.Values, errors.Join(errX, errY)); got != "[0 50] [0.5 -0.25] <nil>" {
				t.Errorf("%s, expecting %q: got %s", name, expected, got)
			}
		}
	}
}

func TestDecimalMarks(t *testing.T) {
	for _, c := range []struct {
		text  string
		mark  DecimalMark
		want  string
		noted bool
	}{
		{"y\n12,5\n13", Auto, "[12.5 13]", false},
		{"x;y\n1;1,234\n2;0,5", Auto, "[1.234 0.5]", false},
		{"x;y\n1;1.234\n2;0,5", Auto, "[1234 0.5]", false},
		{"x;y\n1;1,234\n2;2,345.5", Auto, "[1234 2345.5]", false},
		{"x;y\n1,5;1,234", Auto, "[1.234]", false},
		{"x;y\n1,5;1.234", Auto, "[1234]", true},
		{"x,y\n1,1.234", Auto, "[1.234]", false},
		{"x\ty\n1\t1.234", Auto, "[1.234]", true},
		{"x;y\n1;1,234e2\n2;1\u202f234,5\n3;1'234.5", Auto, "[123.4 1234.5 1234.5]", false},
		{"x;y\n1;1,234\n2;0,5", Point, "[1234 NaN]", false},
		{"x;y\n1;1,234\n2;7", Comma, "[1.234 7]", false},
		{"x,y\n1,0\n2,100 ms\n3,200ms", Auto, "[0 100 200]", false},
		{"x;y\n1;500 ms\n2;1,5 s\n3;<1 ms", Auto, "[500 1500 NaN]", true},
		{"x,y\n1,1 frame\n2,2 frames\n3,2nd", Auto, "[1 2 NaN]", false},
		{"x,y\n1,33.3%\n2,0", Auto, "[0.333 0]", true},
		{"x;y\n1;NA\n2\n3;inf\n4;1e999\n5;0x10\n6;1_0\n7;1.2.3\n8;1 2\n9;+", Auto, "[NaN NaN NaN NaN NaN NaN NaN NaN NaN]", false},
	} {
		got, err := numbersIn(parsed(t, c.text), "y", c.mark)
		if err != nil || fmt.Sprint(got.Values) != c.want || len(got.Notes) > 0 != c.noted {
			t.Errorf("%q with %s: got %v, %v; want %s", c.text, c.mark, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                                "is empty",
		"1,2\n3,4":                           "has no header",
		"Title\nx,y\n\n":                     "no rows below its header on line 2",
		"a,B\n1,2":                           `has no column "y"; its columns are "a" and "B"`,
		"x y\n1 2":                           `its only column is "x y"`,
		"x,y,y\n1,2,3":                       `columns 2 and 3 are both named "y"`,
		"x,y\n1,0,5":                         "line 2 has 3 cells, but the header names 2",
		"x,y\n1,2\ny,x\n3,4":                 "line 3: a second header",
		"x;y\n1;7\n2;1,234":                  `line 3: "1,234" may be 1.234 or 1234`,
		"x,y\n1,2\nx,y,z\n3,4,5":             "line 3: a second header",
		"x;y\n2;1.234":                       `line 2: "1.234" may be 1.234 or 1234`,
		"x;y\n1;0.5\n2;0,5\n3;1,234":         `line 4: "1,234" may be`,
		"x,y\n1,45\n2,1 s":                   `line 2: "45" has no unit, but "1 s" on line 3 has`,
		"x,y\n1,3 frames\n2,50 ms":           `line 2: "3 frames" has another unit than "50 ms"`,
		"x,y,z\n1,2,\"a\n3,4,b\n5,6,\"c\"\n": "line 2: a quote opens a cell",
		"x,y\n1,45%\n2,45":                   `line 3: "45" has no percent sign, but "45%" on line 2 has`,
		"x,y,z\n1,2,\"a\nb\"\n1,2,3,4":       "line 4 has 4 cells",
	} {
		table, err := Parse(text, "x", "y")
		if err == nil {
			_, err = numbersIn(table, "y", Auto)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestTheRowLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("reads a million rows")
	}
	if _, err := Parse("x\n" + strings.Repeat("1\n", mostRows+1)); err == nil || !strings.Contains(err.Error(), "a million rows") {
		t.Errorf("got %v", err)
	}
}

func TestAnExactNameComesFirst(t *testing.T) {
	if column, err := parsed(t, "t,T\n1,2").Column("T"); column != 1 || err != nil {
		t.Errorf("got %d, %v", column, err)
	}
}

func TestARowBehindAHashIsAccountedFor(t *testing.T) {
	table := parsed(t, "name,x\n#1,5\n\"#2\",6\n#N/A,7\n# a remark\n")
	if got := fmt.Sprint(table.CommentedOut, table.Len(), table.Line(0), []string{table.Cell(0, 0), table.Cell(1, 0)}); got != "[2] 2 3 [#2 #N/A]" {
		t.Errorf("got %s", got)
	}
}

func TestFactorsAreSettingsAndNotOutcomes(t *testing.T) {
	table := parsed(t, `hits,speed,aoe,x,games,y
1,1,1,0,9,1
2,1,1,5,9,2
1,1,2,0,9,3
4,1,2,5,9,4
5,2,1,0,9,5
6,2,1,5,9,6`)
	rows := []int{0, 1, 2, 3, 4, 5}
	for _, c := range []struct{ by, want []int }{{nil, []int{1, 2}}, {[]int{2}, []int{1}}, {[]int{1, 2}, nil}} {
		if got := table.Factors(rows, 3, 5, c.by); !slices.Equal(got, c.want) {
			t.Errorf("by %v: got %v, want %v", c.by, got, c.want)
		}
	}
	if got := fmt.Sprint(table.Split(rows[1:], []int{2})); got != "[[1 4 5] [2 3]]" {
		t.Errorf("split into %s", got)
	}
}

func TestTheUnitInAHeading(t *testing.T) {
	for name, want := range map[string]time.Duration{
		"rtt_us": time.Microsecond, "RTT_US": time.Microsecond, "RTT [µs]": time.Microsecond, "rtt_us_avg": time.Microsecond, "rttNanos": time.Nanosecond,
		"RTTms": time.Millisecond, "Ping US-East (ms)": time.Millisecond, "Player's ping (ms)": time.Millisecond, "ms_latency": time.Millisecond,
		"Ping (ms) US": time.Millisecond, "1 s ping, ms": time.Millisecond, "Latency (in seconds)": time.Second, "delay/s": time.Second, "Ping (US) in ms": time.Millisecond,
		"Ping US-East": 0, "Ping US": 0, "Ping (US)": 0, "ping (us-east)": 0, "Player's ping": 0, "ping of the player's": 0, "RTTs": 0, "Ping Microsoft": 0, "second ping": 0,
	} {
		if got := HeadingOf(name).Unit; got != want {
			t.Errorf("%q: got %v, want %v", name, got, want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	text.WriteString("action,delay_ms,success\n")
	for i := range 100_000 {
		fmt.Fprintf(&text, "action%d,%d,0.%04d\n", i%5, i%400, i*7%10_000)
	}
	b.ReportAllocs()
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		table, err := Parse(text.String(), "delay_ms", "success")
		if err == nil {
			_, err = numbersIn(table, "success", Auto)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"x,y\n1,2", "sep=;\nT\n\"x\";y\n1,234;5%\n", "# x\ty\n1e3\t\"a\nb\"\n#1\t2\nx\ty"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := Parse(text, "x", "y")
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("an error of several lines: %q", err)
			}
			return
		}
		last := 1
		for row := range table.Len() {
			if table.Line(row) <= last || table.Line(row) > strings.Count(text, "\n")+1 {
				t.Fatalf("line %d follows line %d", table.Line(row), last)
			}
			last = table.Line(row)
		}
		for column := range table.Header {
			numbers, err := table.Numbers(column, Auto)
			infinite := slices.ContainsFunc(numbers.Values, func(x float64) bool { return math.IsInf(x, 0) })
			if err == nil && (len(numbers.Values) != table.Len() || infinite) {
				t.Fatalf("column %d of %d rows is %v", column, table.Len(), numbers.Values)
			}
		}
	})
}

func TestParseOnlyHoldsTheNamedColumns(t *testing.T) {
	table, err := ParseOnly("a,b,Delay ms,d\n1,2,3,"+strings.Repeat("long", 20)+"\n5,6\n", "delay_ms", "b")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for row := range table.Len() {
		for column := range table.Header {
			got = append(got, table.Cell(row, column))
		}
	}
	if groups := table.Split([]int{0, 1}, []int{0}); len(groups) != 2 {
		t.Errorf("a column that is not held splits the rows into %v", groups)
	}
	if want := ",2,3,,,6,,"; strings.Join(got, ",") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
