package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"saucerhunt/internal/testkit/browsertest"
)

func TestReportsFitAPhone(t *testing.T) {
	dir := t.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()
	tab := browsertest.Open(t, server.URL)
	for name, command := range map[string]string{
		"study":       "study dry-run --participants 2 --set game.duration_s=3 --db " + filepath.Join(dir, "dry.db"),
		"sweep":       "sweep paper --games 20 --vary network.gap_ms=0,99 --vary network.policy=fifo,priority",
		"range-sweep": "sweep range --games 2 --set game.duration_s=3 --vary netplay.compensation=none,prediction --vary range.path=straight,nearly-straight",
		"compare":     "compare salvo --games 20 --policies fifo,priority,batch",
		"fit":         "fit ../../docs/examples/actions.csv --x delay_ms --y success --by action",
		"trace":       "trace ../../docs/examples/ping.txt",
		"traffic":     "traffic ../../labs/traffic/testdata/openarena-2p.pcap.gz",
	} {
		var output bytes.Buffer
		if run(t.Context(), &output, &output, append(strings.Fields(command), "--out", filepath.Join(dir, name))) != statusOK {
			t.Fatalf("%s: %s", command, &output)
		}
		tab.Do(chromedp.Navigate(server.URL + "/" + name + "/report.html"))
		if hidden := tab.OutOfView(390, 720); len(hidden) > 0 || tab.Text("table") == "" {
			t.Errorf("%s: out of view are %q", name, hidden)
		}
	}
}
