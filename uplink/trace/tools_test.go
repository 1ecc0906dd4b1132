package trace_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"saucerhunt/uplink/trace"
)

const (
	otherReply = "64 bytes from 192.0.2.2: icmp_seq=1 ttl=50 time=80 ms\n"
	// Two pings that write to one file.
	twoHosts = linuxHeader + "PING 192.0.2.2 (192.0.2.2) 56(84) bytes of data.\n64 bytes from 192.0.2.1: icmp_seq=1 ttl=60 time=11 ms\n" + otherReply +
		"64 bytes from 192.0.2.1: icmp_seq=2 ttl=60 time=12 ms\n\n--- 192.0.2.2 ping statistics ---\n2 packets transmitted, 1 received, 50% packet loss, time 200ms\n"
	fpingHosts = "[1700000000.03000] a.example : [0], 64 bytes, 30.0 ms (30.0 avg, 0% loss)\n[1700000000.51000] b.example : [0], timed out (NaN avg, 100% loss)\n" +
		"[1700000000.52000] a.example : [1], 64 bytes, 20.0 ms (25.0 avg, 0% loss)\n[1700000000.59000] b.example : [1], 64 bytes, 80.0 ms (80.0 avg, 50% loss)\n\n" +
		"a.example : 30.0 20.0\nb.example : - 80.0\n"

	pspingTop = "\nPsPing v2.10 - PsPing - ping, latency, bandwidth measurement utility\nSysinternals - www.sysinternals.com\n\n"
	pspingTCP = pspingTop + "TCP connect to 192.0.2.9:443:\n4 iterations (warmup 1) ping test:\n"
	pspingEnd = "\nTCP connect statistics for 192.0.2.9:443:\n  Sent = 3, Received = 2, Lost = 1 (33% loss),\n  Minimum = 2.00ms, Maximum = 3.50ms, Average = 2.75ms\n"
	expired   = "This operation returned because the timeout period expired.\n"
)

func connecting(mark, outcome string) string {
	return "Connecting to 192.0.2.9:443" + mark + ": from 192.0.2.200:50000:" + outcome
}

func toolSamples() []sample {
	host := func(name string) trace.Options { return trace.Options{Where: []string{"host=" + name}} }
	once := func(at, lines string, received int) string {
		return "Thu Jan  1 " + at + " UTC 2026\n" + linuxHeader + lines + unixSummary(1, received)
	}
	return []sample{
		{name: "irtt", text: "[Connecting] connecting to h\n[192.0.2.1:2112] [Connected] connection established\nseq=1 rtt=900µs rd=400µs sd=500µs ipdv=n/a\n" +
			"seq=3 rtt=1.2s rd=1s sd=200ms ipdv=n/a\nDUP! seq=3\nseq=2 rtt=2.5s rd=2s sd=500ms ipdv=n/a (LATE)\n[192.0.2.1:2112] [WaitForPackets] waiting 3s for final packets\n\n" +
			"   Min  Mean\n  RTT  900µs  1.2s\n\n  duration: 3.8s (wait 3s)\n  packets sent/received: 5/3 (40.00% loss)\n server packets received: 4/5 (20.00%/25.00% loss up/down)\n",
			want: "x 0.9 2500 1200 x", step: 200 * time.Millisecond},
		{name: "fping's list alone", text: "h : 30.5 - 28.0\n", want: "30.5 x 28"},
		{name: "fping, silent on losses", text: "h : [1], 84 bytes, 0.5 ms (0.5 avg, 50% loss)\nICMP Host Unreachable from 192.0.2.9 for ICMP Echo sent to h\n\nh : xmt/rcv/%loss = 3/1/66%, min/avg/max = 0.5/0.5/0.5\n", want: "x 0.5 x"},
		{name: "fping in a loop", text: "h is alive (3.1 ms)\nh is unreachable\nh is alive (2 ms)\n", want: "3.1 x 2"},
		{name: "fping's first host", text: fpingHosts, options: host("a.example"), want: "30 20", step: 500 * time.Millisecond},
		{name: "fping's second host", text: fpingHosts, options: host("b.example"), want: "x 80"},
		{name: "psping over TCP", text: pspingTCP + connecting(" (warmup)", " 90.00ms\n") + connecting("", " 2.00ms\n") + connecting("", "\n"+expired) + connecting("", " 3.50ms\n") + pspingEnd, want: "2 x 3.5"},
		{name: "psping's warm-up lost", text: connecting(" (warmup)", "\n"+expired) + connecting("", " 2.00ms\n") + "Connecting to 192.0.2.9:443: Der Remotecomputer hat die Verbindung abgelehnt.\n" + connecting("", "\n"), want: "2 x"},
		{name: "psping over ICMP", text: pspingTop + "Pinging 192.0.2.9 with 32 bytes of data:\n5 iterations (warmup 2) ping test:\nReply from 192.0.2.9: 90.00ms\nRequest timed out.\n" +
			"Reply from 192.0.2.9: 2.00ms\nRequest timed out.\nReply from 192.0.2.9: 3.50ms\n" + pspingEnd, want: "2 x 3.5"},
		{name: "UDPping", text: "UDPping 192.0.2.1 via port 4000 with 64 bytes of payload\nRequest timed out\nReply from 192.0.2.1 seq=1 time=30.25 ms\nRequest timed out\n" +
			"Reply from 192.0.2.1 seq=3 time=20.00 ms\nRequest timed out\n", want: "x 30.25 x 20 x"},
		{name: "a time that is a wait", text: "Probing 192.0.2.1:80/tcp - Port is open - time=12.5ms\nProbing 192.0.2.1:80/tcp - No response - time=2003.1ms\n", want: "12.5 x"},
		{name: "one host of two", text: twoHosts, options: host("192.0.2.2"), want: "80 x", step: 200 * time.Millisecond},
		{name: "a host by its address", text: twoHosts, options: host("192.0.2.1"), want: "11 12"},
		{name: "one name, two addresses", text: linuxHeader + unix(1) + "PING h (192.0.2.2) 56(84) bytes of data.\n" + otherReply, want: "11 80"},
		{name: "a dated loop", text: once("10:00:00", unix(1), 1) + once("10:00:05", "", 0) + "ping: connect: Network is unreachable\n" + once("10:00:15", unix(1), 1), want: "11 x x 11", step: 5 * time.Second},
		{name: "a loop of replies alone", text: unix(1) + "timeout\n" + unix(1) + "From 192.0.2.9 icmp_seq=1 Destination Host Unreachable\n", want: "11 x 11 x"},
		{name: "a script's failures", text: unix(1) + "100% packet loss\nno reply after 2s\nPing failed (exit 1)\nConnection lost at 2026-01-01 10:00:00\n" + unix(1), want: "11 x x x x 11"},
		{name: "a field that says timeout", text: "rtt=30ms\nhost=192.0.2.1 status=timeout\nrtt=timeout\nrtt=20ms\n", want: "30 x x 20"},
		{name: "stamps at the ends", text: strings.NewReplacer("60\n", "60 10:00:00\n", ".\n", ". 10:00:05\n").Replace(answer+timeout) + strings.Replace(answer, "\n", " 10:00:10\n", 1), want: "7 x 7", step: 5 * time.Second},
		{name: "tcping's summary", text: "Probing 192.0.2.1:80/tcp - Port is open - time=12.5ms\n\nPing statistics for 192.0.2.1:80\n  2 probes sent.\n  1 successful, 1 failed.  (50.00% fail)\n", want: "12.5 x"},
		{name: "a loop of two", text: unix(1, 2, 1, 2, 2, 1, 1, 2), want: "11 12 11 12 11 11 12"},
		{name: "a loop on Windows", text: "Thu 01/01/2026 10:00:00.00\n" + answer + "Thu 01/01/2026 10:00:02.00\n" + timeout + "Thu 01/01/2026 10:00:04.00\n" + answer, want: "7 x 7", step: 2 * time.Second},
		{name: "a remark on Windows", text: windowsHeader + answer + "(moved the router)\n" + answer, want: "7 7"},
		{name: "a counter in front", text: "1\t" + answer + "2\tZeitüberschreitung der Anforderung.\n3\t" + timeout + "4\t" + answer, want: "7 x x 7"},
		{name: "words that speak of failures", text: "My timeout test\n" + answer + timeout + answer + "\nWhy did it fail?\n", want: "7 x 7"},
		{name: "the same on Unix", text: "My timeout test\n" + unix(1, 2) + "\nWhy did it fail?\n", want: "11 12"},
		{name: "psping's warm-up, known by its summary", text: "Reply from h: 90.00ms\nReply from h: 2.00ms\n" + timeout + "Reply from h: 3.50ms\n" + pspingEnd, want: "2 x 3.5"},
		{name: "two systems", text: unix(1, 3) + answer + timeout, want: "11 x 13 7 x"},
		{name: "fping's period", text: "$ fping -c 2 -p 100 h\nh : [0], 64 bytes, 3 ms\nh : [1], 64 bytes, 2 ms\n", want: "3 2", step: 100 * time.Millisecond},
		{name: "fping's gap between hosts", text: "$ fping -c 2 -i 10 h\nh : [0], 64 bytes, 3 ms\nh : [1], 64 bytes, 2 ms\n", want: "3 2"},
		{name: "two addresses of one link", text: unix(1) + otherReply, options: host("*"), want: "11 80"},
		{name: "the command line", text: "me@box ~ % ping -c 2 -i 0.2 h\n" + macHeader + unix(0, 1), want: "10 11", step: 200 * time.Millisecond},
	}
}

func TestOtherToolsAndLoops(t *testing.T) { check(t, trace.Ping, toolSamples()) }

// The files in testdata are made up, in the shapes of files that people have published.
func TestFilesThatAreEasyToMisread(t *testing.T) {
	for _, c := range []struct {
		file string
		// refusal is words of the error without the options.
		refusal string
		options trace.Options
		// want is the replies, the losses, the mean and the step.
		want string
	}{
		{file: "irtt.txt", want: "5 1 52 1s"},
		{file: "udping.txt", want: "5 0 630 100ms"},
		{file: "fping.txt", want: "4 1 30 1s"},
		{file: "psping.txt", want: "4 0 24 1s"},
		{file: "fast-ping.txt", want: "20 1 41.9 50ms"},
		{file: "loop-ping.txt", want: "60 0 290.1 1s"},
		{file: "late-duplicate.txt", want: "2 0 0.4 1s"},
		{file: "seq-swapped.csv", want: "80 19 46.9 1s"},
		{file: "seq-wrap.csv", want: "80 19 46.9 1s"},
		{file: "newest-first.csv", want: "80 19 46.9 5s"},
		{file: "status-timeout.csv", want: "40 10 43 1s"},
		{file: "unit-us-east.csv", want: "8 0 45.2 1s"},
		{file: "unit-apostrophe.csv", want: "8 0 45.2 1s"},
		{file: "split-date.csv", want: "4 0 22 5m0s"},
		{file: "failed-probe-dropped.csv", refusal: `line 4: "no connection could be made" is not a row`},
		{file: "stray-nul.csv", refusal: "line 4 has zero bytes"},
		{"seconds-as-ms.csv", "--unit", trace.Options{Unit: trace.Seconds}, "5 0 42 100ms"},
		{"pooled-hosts.csv", "--where", trace.Options{Where: []string{"host=192.0.2.1"}}, "5 0 2 10s"},
		{"pooled-hosts.csv", "--where", trace.Options{Where: []string{"host=game.example"}}, "5 0 83 10s"},
		{"column-choice.csv", "--column", trace.Options{Column: "latency_ms"}, "4 0 42 1s"},
		{"column-name.csv", "--column", trace.Options{Column: "PINGAVG"}, "3 0 72 1s"},
		{"no-header.csv", "--column", trace.Options{Column: "3"}, "4 0 51 1s"},
	} {
		path := filepath.Join("testdata", c.file)
		if _, err := (trace.Options{Prefix: "--"}).Read(path); c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s: got %v, want a refusal with %s", c.file, err, c.refusal)
		}
		if c.want == "" {
			continue
		}
		read, err := c.options.Read(path)
		if err != nil {
			t.Errorf("%s: %v", c.file, err)
			continue
		}
		replies, sum := read.Replies(), 0.0
		for _, rtt := range replies {
			sum += rtt.Seconds() * 1000
		}
		if got := fmt.Sprint(len(replies), len(read.RTTs)-len(replies), math.Round(10*sum/float64(len(replies)))/10, read.Step); got != c.want {
			t.Errorf("%s: got %s, want %s", c.file, got, c.want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for name, form := range map[string]struct{ top, line string }{
		"list":  {"", "%[2]d.5\n"},
		"table": {"time,seq,status,rtt_ms\n", "1700%06[1]d,%[1]d,ok,%d.5\n"},
		"ping":  {linuxHeader, "64 bytes from 192.0.2.1: icmp_seq=%d ttl=60 time=%d.5 ms\n"},
	} {
		var text strings.Builder
		text.WriteString(form.top)
		for i := range 50_000 {
			fmt.Fprintf(&text, form.line, i+1, 20+i*7%50)
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(text.Len()))
			for b.Loop() {
				if _, err := trace.Parse(text.String()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
