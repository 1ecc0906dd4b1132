package trace_test

import (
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
		{name: "losses in a table", text: "n,Latency (ms)\n1,20\n2,\n3,Request timed out.\n4,-1\n5,0\n", want: "20 x x x 0"},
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
		{name: "a spreadsheet's dates", text: "time,rtt\n46000.5,30\n46000.50048828125,20\n", want: "30 20", step: 42187500 * time.Microsecond},
		{name: "a clock set back", text: "time,rtt\n02:59:59.5,3\n02:00:00,2\n02:00:00.5,1\n", want: "3 2 1", step: half},
		{name: "totals and remarks", text: "n,rtt\n1,30\n2,20\nTotal,50\nmeasured at home\n", want: "30 20", note: "Line 4 is a total"},
		{name: "a title like ping's", text: "PING 192.0.2.1 results\nn,rtt\n1,12\n", want: "12"},
	}
}

func TestCSV(t *testing.T) { check(t, trace.CSV, csvSamples()) }
