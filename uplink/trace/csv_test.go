package trace_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/uplink/trace"
)

func csvSamples() []sample {
	const half = 500 * time.Millisecond
	return []sample{
		{name: "whole numbers that fall", text: "20\n25\n21\n", want: "20 25 21", note: "read as milliseconds"},
		{name: "losses in a list", text: "timeout\n20.5\nNA\n-1\n\n\"\"\n21\n\n", want: "x 20.5 x x x x 21", note: "empty line"},
		{name: "a double-spaced list", text: "20.5\n\n19\n\n21\n", want: "20.5 19 21"},
		{name: "decimal commas in a list", text: "20,5\n19,25\n21\n", want: "20.5 19.25 21"},
		{name: "units in cells", text: "20 ms\n<1ms\n0.25s\n", want: "20 0.5 250", note: "bound"},
		{name: "a header settles a rising list", text: "rtt_ms\n20\n20\n21\n", want: "20 20 21"},
		{name: "an empty cell in one column", text: "ping\n20\n\n21\n22\n", want: "20 x 21 22"},
		{name: "losses in a table", text: "n,Latency (ms)\n1,20\n2,\n3,Request timed out.\n4,-1\n5,21\n", want: "20 x x x 21"},
		{name: "seconds", text: "n,rtt_s\n1,0.0205\n2,1e-3\n", want: "20.5 1"},
		{name: "microseconds", text: "n\tRTT [µs]\n1\t20500\n", want: "20.5"},
		{name: "nanoseconds", text: "n,rttNanos\n1,20500400\n", want: "20.5"},
		{name: "three decimals after a comma", text: "n;rtt\n1;28,042\n2;34,786\n", want: "28.042 34.786", note: "decimal mark"},
		{name: "other statistics", text: "rtt_min,rtt,jitter_ms\n1,2,3\n", want: "2"},
		{name: "a counter named ping", text: "ping,time_ms\n1,30\n2,20\n", want: "30 20", note: `"time_ms"`},
		{name: "a clock in ms", text: "time_ms,ping\n0,30\n500,20\n1000,25\n", want: "30 20 25", step: half},
		{name: "Unix time in ms", text: "timestamp,rtt\n1700000000000,30\n1700000000500,20\n", want: "30 20", step: half},
		{name: "dates", text: "time,rtt\n2026-01-01T23:59:59.5Z,30\n2026-01-02T00:00:00Z,20\n", want: "30 20", step: half},
		{name: "gaps in a sequence", text: "icmp_seq,t,rtt\n1,0,30\n4,1.5,20\n", want: "30 x x 20", step: half, note: "gaps"},
		{name: "a status", text: "\"Ping\",\"Latency\",\"Status\"\n1,12,Success\n2,0,TimedOut\n", want: "12 x"},
		{name: "a spreadsheet's dates", text: "time,rtt\n46000.5,30\n46000.50048828125,20\n", want: "30 20", step: 42188 * time.Millisecond},
		{name: "a clock set back", text: "time,rtt\n02:59:59.5,3\n02:00:00,2\n02:00:00.5,1\n", want: "3 2 1", step: half},
		{name: "totals and remarks", text: "n,rtt\n1,30\n2,20\nTotal,50\n\nmeasured at home\n", want: "30 20", note: "Line 4 is a total"},
		{name: "a title like ping's", text: "PING 192.0.2.1 results\nn,rtt\n1,12\n", want: "12"},
	}
}

// numbered returns a table of replies, each of which takes 10 ms more than its number's last digit.
func numbered(seqs ...int) string {
	var table strings.Builder
	table.WriteString("seq,rtt_ms\n")
	for _, seq := range seqs {
		fmt.Fprintf(&table, "%d,%d\n", seq, 10+seq%10)
	}
	return table.String()
}

func orderSamples() []sample {
	return []sample{
		{name: "late", text: numbered(1, 3, 2, 5), want: "11 12 13 x 15"},
		{name: "doubled", text: numbered(1, 2, 2, 4, 5), want: "11 12 x 14 15"},
		{name: "the first doubled", text: numbered(1, 1, 2, 4), want: "11 12 x 14"},
		{name: "doubled late", text: numbered(1, 2, 3, 1, 5), want: "11 12 13 x 15"},
		{name: "pasted with an overlap", text: numbered(1, 2, 3, 4, 5, 6, 5, 6, 8), want: "11 12 13 14 15 16 x 18"},
		{name: "wrapped", text: numbered(65534, 65535, 1, 2), want: "14 15 x 11 12"},
		{name: "wrapped at 32 bits", text: numbered(4294967293, 4294967295, 0, 1, 3), want: "13 x 15 10 11 x 13"},
		{name: "wrapped at 10,000", text: numbered(9996, 9997, 9998, 2, 3), want: "16 17 18 x x x 12 13"},
		{name: "wrapped at 8 bits", text: numbered(253, 254, 0, 255, 2), want: "13 14 15 10 x 12"},
		{name: "restarted short of a wrap", text: numbered(248, 249, 250, 1, 2), want: "18 19 10 11 12"},
		{name: "restarted", text: numbered(1, 2, 4, 1, 3, 4, 5), want: "11 12 x 14 11 x 13 14 15", note: "2 runs"},
		{name: "restarted with a loss", text: numbered(1, 2, 3, 4, 5, 6, 2, 3), want: "11 12 13 14 15 16 x 12 13"},
		{name: "restarted below the first", text: numbered(51, 52, 54, 1, 2, 4), want: "11 12 x 14 11 12 x 14"},
		{name: "reversed across a wrap", text: numbered(2, 1, 65535, 65534), want: "14 15 x 11 12"},
		{name: "sorted by the round trip", text: numbered(11, 1, 12, 2, 3, 14, 4, 5, 6, 8, 9), want: "11 12 13 14 15 16 x 18 19 x 11 12 x 14"},
		{name: "always the same", text: "seq,rtt\n1,30\n1,\n1,20\n", want: "30 x 20"},
		{name: "losses with no number", text: "seq,rtt\n,timeout\n2,30\n,timeout\n4,20\n,timeout\n", want: "x 30 x 20 x"},
		{name: "newest first by time alone", text: "time,rtt\n10:00:10,3\n10:00:05,2\n10:00:00,1\n", want: "1 2 3", step: 5 * time.Second},
		{name: "a pause", text: "time,rtt\n10:00:00,3\n10:00:02,2\n10:00:04,1\n10:40:00,2\n10:40:02,2\n", want: "3 2 1 2 2", step: 2 * time.Second},
		{name: "days", text: "Datum;Uhrzeit;Ping\n31.01.2026;09:00;30\n01.02.2026;09:00;20\n02.02.2026;09:00;25\n", want: "30 20 25", step: 24 * time.Hour},
		{name: "hours, the American way", text: "When,Ping\n1/31/26 4:00 PM,30\n2/1/26 12:00 AM,20\n2/1/26 8:00 AM,25\n", want: "30 20 25", step: 8 * time.Hour},
		{name: "a month by name", text: "date,ping\n31 Mar 2026 08:00,30\n31 Mar 2026 16:00,20\n1 Apr 2026 00:00,25\n", want: "30 20 25", step: 8 * time.Hour},
		{name: "days by name", text: "date,ping\n\"Mar 3, 2026\",30\n\"Mar 4, 2026\",20\n", want: "30 20", step: 24 * time.Hour},
		{name: "a time with no colons", text: "Timestamp,ping\n2026.01.01_13.40.59,30\n20260101134104,20\n", want: "30 20", step: 5 * time.Second},
		{name: "a fence", text: "```csv\nn,rtt\n1,30\n2,20\n```\n", want: "30 20"},
		{name: "the last row cut", text: "time,rtt\n1700000000,30\n1700000001,20\n17000", want: "30 20", note: "cut short"},
		{name: "a date as a number", text: "date,time,rtt\n20260101,10:00:00,30\n20260101,10:00:03,20\n", want: "30 20", step: 3 * time.Second},
		{name: "minutes and seconds", text: "time,rtt\n59:59.8,30\n59:59.9,20\n", want: "30 20", step: 100 * time.Millisecond},
		{name: "a minute in seconds", text: "t,rtt\n0,30\n60,20\n120,25\n", want: "30 20 25", step: time.Minute},
		{name: "a flag for success", text: "success,rtt\nTrue,30\nFalse,1000\nTrue,20\n", want: "30 x 20"},
		{name: "a flag for loss", text: "lost,rtt\n0,30\n1,1000\n0,20\n", want: "30 x 20"},
		{name: "a loss in percent", text: "Loss%,rtt\n0.0,30\n100.0,0\n", want: "30 x"},
		{name: "an error's text", text: "rtt,error\n30,\n2000,no route to host\n", want: "30 x"},
		{name: "a status code", text: "StatusCode,ResponseTime\n0,30\n11010,0\n0,20\n", want: "30 x 20"},
		{name: "a timeout in any column", text: "Ergebnis,rtt\nErfolg,30\nTimeout,1000\n", want: "30 x"},
		{name: "a timeout that is a setting", text: "timeout,rtt\n1,30\n1,20\n", want: "30 20"},
		{name: "another test's status", text: "dns_status,rtt\nok,30\ntimeout,20\n", want: "30 20"},
	}
}

const mtr = "Mtr_Version,Start_Time,Status,Host,Hop,Ip,Loss%,Snt, ,Last,Avg,Best,Wrst,StDev,\n" +
	"MTR.0.95,1700000000,OK,h,1,192.0.2.1,0.00,1,0,1.5,1.5,1.5,1.5,0.00\nMTR.0.95,1700000000,OK,h,2,192.0.2.2,0.00,1,0,30,30,30,30,0.00\n" +
	"MTR.0.95,1700000060,OK,h,1,192.0.2.1,0.00,1,0,2.5,2.5,2.5,2.5,0.00\nMTR.0.95,1700000060,OK,h,2,???,100.00,1,1,0,0,0,0,0.00\n"

func choiceSamples() []sample {
	where := func(conditions ...string) trace.Options { return trace.Options{Where: conditions} }
	return []sample{
		{name: "mtr", text: mtr, options: trace.Options{Column: "last", Where: []string{"hop=2"}}, want: "30 x", step: time.Minute},
		{name: "two conditions", text: "prb_id,dst,rtt\n1,a,10\n1,b,20\n2,b,30\n", options: where("prb_id=1", "dst=B"), want: "20"},
		{name: "joined conditions", text: "prb_id,dst,rtt\n1,a,10\n1,\"b, c\",20\n2,b,30\n", options: where("dst=b, c,prb_id=1"), want: "20"},
		{name: "each host's own numbers", text: "seq,host,rtt\n1,a,1\n1,b,30\n2,a,2\n3,a,3\n3,b,20\n", options: where("host=b"), want: "30 x 20"},
		{name: "numbers shared by hosts", text: "seq,host,rtt\n1,a,1\n2,b,30\n3,a,2\n4,b,20\n", options: where("host=b"), want: "30 20"},
		{name: "a rising list", text: "20\n20\n21\n", options: trace.Options{Unit: trace.Milliseconds}, want: "20 20 21"},
		{name: "a unit over the header's", text: "ping_us\n30\n20\n", options: trace.Options{Unit: trace.Milliseconds}, want: "30 20"},
		{name: "pairs", text: "1,20\n2,35\n3,21\n", options: trace.Options{Column: "2"}, want: "20 35 21"},
		{name: "no pairs", text: "1,20\n2,35\n3,21\n", options: trace.Options{Unit: trace.Milliseconds}, want: "1.2 2.35 3.21"},
		{name: "no header, and a loss", text: "10:00:00,h,30\n10:00:02,h,timeout\n10:00:04,h,20\n", options: trace.Options{Column: "3"}, want: "30 x 20", step: 2 * time.Second},
		{name: "no header, a count and a loss", text: "1700000000,30\n1700000002,timeout\n1700000004,20\n", options: trace.Options{Column: "2"}, want: "30 x 20", step: 2 * time.Second},
	}
}

func TestCSV(t *testing.T)            { check(t, trace.CSV, csvSamples()) }
func TestOrderAndStatus(t *testing.T) { check(t, trace.CSV, orderSamples()) }
func TestOptions(t *testing.T)        { check(t, trace.CSV, choiceSamples()) }

func TestAnOptionThatCannotApplyIsRefused(t *testing.T) {
	for _, c := range []struct {
		text    string
		options trace.Options
		want    string
	}{
		{unix(1), trace.Options{Column: "time"}, "network.trace_column does not apply"},
		{unix(1), trace.Options{Unit: trace.Seconds}, "network.trace_unit does not apply"},
		{unix(1), trace.Options{Where: []string{"ttl=60"}}, "can choose only a host"},
		{unix(1), trace.Options{Where: []string{"host=b"}}, `it has "192.0.2.1"`},
		{"seq=0 rtt=4ms\n", trace.Options{Where: []string{"host=b"}}, "network.trace_where does not apply"},
		{"0\n4\n4\n", trace.Options{Column: "1"}, "a Mahimahi trace, to which network.trace_column"},
		{"30\n20\n", trace.Options{Where: []string{"a=b"}}, "a list with no columns"},
		{"30 ms\n20 ms\n", trace.Options{Unit: trace.Seconds}, "has its own unit"},
		{"30\n20\n", trace.Options{Unit: "h"}, "use s, ms or us"},
		{"a,rtt\n1,2\n", trace.Options{Column: "b"}, `has no column "b"`},
		{"a,rtt\n1,2\n", trace.Options{Where: []string{"a"}}, "write COLUMN=VALUE"},
		{"a,rtt\n1,2\n", trace.Options{Where: []string{"a=2:lost"}}, `that column has "1"`},
		{"ip,rtt\na,2\nb,3\n*,0\n", trace.Options{Where: []string{"ip=a"}}, "line 4: a lost probe has no"},
		{"a,rtt\n1,2\n", trace.Options{Where: []string{"a=2"}}, `that column has "1"`},
		{mtr, trace.Options{Column: "Last"}, `network.trace_where, such as "Hop=2"`},
	} {
		c.options.Prefix = "network.trace_"
		if _, err := c.options.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q with %+v: got %v, want %s", c.text, c.options, err, c.want)
		}
	}
}

// Whatever befalls the numbers of a long run, its replies and losses stay.
func TestLossesSurviveDisorder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		first := []int{0, 1, 500, 65500}[random.IntN(4)]
		var seqs []int
		for i := range 100 {
			if i < 2 || i == 99 || random.IntN(5) > 0 {
				seqs = append(seqs, (first+i)%65536)
			}
		}
		want := spell(readBytes(t, []byte(numbered(seqs...))))
		if lost := strings.Count(want, "x"); lost != 100-len(seqs) {
			t.Fatalf("%v: %d lost", seqs, lost)
		}
		late, again := 2+random.IntN(len(seqs)-10), 2+random.IntN(len(seqs)-10)
		seq := seqs[late]
		seqs = slices.Insert(slices.Delete(seqs, late, late+1), late+random.IntN(5), seq)
		seqs = slices.Insert(seqs, again+random.IntN(5), seqs[again])
		if random.IntN(2) == 0 {
			slices.Reverse(seqs)
		}
		if got := spell(readBytes(t, []byte(numbered(seqs...)))); got != want {
			t.Fatalf("%v:\ngot  %s\nwant %s", seqs, got, want)
		}
	}
}
