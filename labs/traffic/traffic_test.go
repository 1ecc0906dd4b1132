package traffic

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"saucerhunt/internal/testkit"
	"saucerhunt/labs/traffic/internal/lengths"
	"saucerhunt/labs/traffic/internal/model"
	"saucerhunt/labs/traffic/internal/synthetic"
	"saucerhunt/results"
	"saucerhunt/results/report"
)

func near[N ~float64](t *testing.T, what string, got N, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func openArena(t *testing.T) (captures []Capture) {
	for i, path := range testkit.Must(filepath.Glob("testdata/openarena-*")) {
		c := testkit.Must(Read(t.Context(), path, bytes.NewReader(testkit.Must(os.ReadFile(path))), ReadOptions{}))
		c.Players = 2 + 2*i
		captures = append(captures, c)
	}
	return captures
}

// The right values were worked out apart from this program, on the whole captures.
func TestOpenArena(t *testing.T) {
	type direction struct {
		Packets int
		Mean    float64 `json:"mean_bytes"`
		Min     int     `json:"min_bytes"`
		Gap     float64 `json:"median_gap_ms"`
	}
	type both struct {
		ToClient direction `json:"to_client"`
		ToServer direction `json:"to_server"`
	}
	var document struct {
		Captures []struct {
			both
			Server  string
			Clients []both
		}
		Conclusion string
	}
	captures := openArena(t)
	fitted := testkit.Must(Fit(t.Context(), captures, Options{}))
	var out bytes.Buffer
	testkit.Succeed(fitted.Report([]int{32}, 1500).Write(&out, report.JSON))
	testkit.Succeed(json.Unmarshal(out.Bytes(), &document))
	c := document.Captures
	for i, pair := range [][2]both{
		{c[0].both, {direction{2400, 51.575, 22, 50.006}, direction{6000, 29.298, 24, 20}}},
		{c[1].both, {direction{1200, 78.946, 28, 49.996}, direction{3000, 30.537, 25, 20}}},
		{c[2].both, {direction{1201, 96.672, 28, 50.001}, direction{3000, 30.871, 25, 20}}},
		{c[3].both, {direction{1200, 122.442, 32, 49.995}, direction{3000, 30.495, 25, 20}}},
		{c[0].Clients[0], {direction{1200, 49.834, 28, 50.011}, direction{3000, 29.339, 24, 20}}},
		{c[0].Clients[1], {direction{1200, 53.316, 22, 50.004}, direction{3000, 29.257, 24, 20}}},
	} {
		for got, want := range map[direction]direction{pair[0].ToClient: pair[1].ToClient, pair[0].ToServer: pair[1].ToServer} {
			if got.Packets != want.Packets || got.Min != want.Min || math.Abs(got.Mean-want.Mean) > 0.00051 || math.Abs(got.Gap-want.Gap) > 0.00051 || c[i%4].Server != "127.0.0.1:27960" {
				t.Errorf("row %d has %v, want %v", i, got, want)
			}
		}
	}

	m, wider := fitted.model, testkit.Must(Fit(t.Context(), captures, Options{ToClient: Sizes{Header: new(30)}})).model
	near(t, "X", m.ToClient.MeanVariable, 29.575, 5e-4)
	near(t, "V", m.ToServer.MeanVariable, 5.298, 5e-4)
	near(t, "Z", m.MeanZ, 18.979, 5e-4)
	near(t, "the intercept", m.Line.InterceptBytes, 29.827, 5e-4)
	near(t, "the slope", m.Line.BytesPerPlayer, 11.516, 5e-4)
	near(t, "the line's interval at 32, by R's predict.lm", m.Capacity(32, 1500).MeanCI95, 74.378, 0.01)
	near(t, "R²", m.Line.R2, 0.9939, 5e-5)
	for i, want := range [][4]float64{{81.150, 23.22, 0.2004, 0.1482}, {110.725, 28.43, 0.3177, 0.1509}, {140.300, 32.83, 0.3691, 0.2193}} {
		near(t, "the mean", m.Checks[i+1].PredictedMean, want[0], 5e-4)
		near(t, "the deviation", m.Checks[i+1].PredictedSD, want[1], 5e-3)
		near(t, "D", m.Checks[i+1].D, want[2], 5e-5)
		near(t, "D with a header of 30", wider.Checks[i+1].D, want[3], 5e-5)
	}
	if near(t, "the forecast", m.Capacity(32, 1500).MeanBytes, 29.827+32*11.516, 0.02); m.Basis() != model.OnLine || !strings.HasPrefix(document.Conclusion, "The data rejects the model") {
		t.Errorf("it rests on the %s: %s", m.Basis(), document.Conclusion)
	}
}

// Each file is of a kind that is easy to misread.
func TestAwkwardCaptures(t *testing.T) {
	read := func(name string, servers ...Server) (Capture, error) {
		return Read(t.Context(), name, bytes.NewReader(testkit.Must(os.ReadFile(filepath.Join("testdata", "awkward", name)))), ReadOptions{Servers: servers})
	}
	for name, want := range map[string][2]int{"two-interfaces.pcapng": {49, 61}, "bridge.pcap.gz": {2400, 6000}, "version-1.2.pcapng.gz": {2400, 6000}} {
		if c := testkit.Must(read(name)).capture; [2]int{c.ToClient.Packets, c.ToServer.Packets} != want {
			t.Errorf("%s has %d down and %d up", name, c.ToClient.Packets, c.ToServer.Packets)
		}
	}
	if _, err := read("server-swapped.pcap"); err == nil || !strings.Contains(err.Error(), "--server 192.0.2.10:7777") {
		t.Errorf("got %v", err)
	}
	if c := testkit.Must(read("server-swapped.pcap", testkit.Must(ParseServer("7777")))).capture; c.ToClient.Packets != 59 || c.ToServer.Packets != 48 {
		t.Errorf("got %d down and %d up", c.ToClient.Packets, c.ToServer.Packets)
	}
	captures := openArena(t)
	whole := testkit.Must(Fit(t.Context(), captures, Options{})).model.Capacity(2, 1500)
	captures[0] = testkit.Must(read("dropped.pcapng.gz"))
	thinned := testkit.Must(Fit(t.Context(), captures, Options{})).model.Capacity(2, 1500)
	near(t, "the server's output", thinned.ServerOutKbps/whole.ServerOutKbps, 1, 0.01)
	near(t, "its intake", thinned.ServerInKbps/whole.ServerInKbps, 1, 0.01)
	near(t, "the uplink's gap", captures[0].Uplink().MeanGapMS, 20, 0.05)
}

func TestAFallingLineIsNotExtended(t *testing.T) {
	small, large := synthetic.Quake3(4), synthetic.Quake3(8)
	small.ToClient, large.ToClient = large.ToClient, small.ToClient
	if m := fit(t, Options{}, small, large); !m.Forecasts(6) || m.Forecasts(2) || m.Forecasts(9) {
		t.Errorf("got %+v", m.Line)
	}
}

func TestThePapersWorkedExample(t *testing.T) {
	near(t, "the mean of Z", model.MeanZ(47, 11), 25, 0)
	near(t, "the mean of X", model.TwoPlayers(lengths.Exactly(11), 25).Mean(), 47, 1e-8)
}

func generated(t *testing.T, g synthetic.Game, seconds int, seed uint64) Capture {
	var file bytes.Buffer
	testkit.Must(g.Write(t.Context(), &file, time.Duration(seconds)*time.Second, seed))
	return testkit.Must(Read(t.Context(), fmt.Sprint(g.Players, " players"), bytes.NewReader(file.Bytes()), ReadOptions{}))
}

func fit(t *testing.T, options Options, games ...synthetic.Game) *model.Model {
	var captures []Capture
	for i, g := range games {
		captures = append(captures, generated(t, g, 120, uint64(i)))
	}
	return testkit.Must(Fit(t.Context(), captures, options)).model
}

func TestItRecoversAGeneratedGame(t *testing.T) {
	t.Parallel()
	m := fit(t, Options{}, synthetic.Quake3(2), synthetic.Quake3(5), synthetic.Quake3(8))
	near(t, "the header", float64(m.ToClient.HeaderBytes), 20, 1)
	near(t, "V", m.ToServer.MeanVariable, 11, 0.2)
	near(t, "X", m.ToClient.MeanVariable, 47, 2)
	near(t, "Z", m.MeanZ, 25, 2)
	if m.Verdict != model.Supported || m.ToServer.HeaderBytes != 20 || slices.ContainsFunc(m.Checks, func(c model.Check) bool { return c.D > 0.05 }) {
		t.Errorf("got %s, %+v", m.Verdict, m.ToServer)
	}
	small, large := m.Capacity(16, 1500), m.Capacity(64, 1500)
	near(t, "the mean", large.MeanBytes, 20+32*47, 40)
	near(t, "the share above the MTU", large.ShareAboveMTU, synthetic.Quake3(64).ToClient.Lengths.ShareAbove(1472), 0.1)
	near(t, "the client's rate", small.ClientDownKbps, 20*8*(float64(small.MeanBytes)+28)/1000, 1e-6)
	near(t, "the server's intake", small.ServerInKbps, 16*50*8*(31+28)/1000.0, 2)
	near(t, "the growth of its total", large.ServerOutKbps/small.ServerOutKbps, 4*(48+32*47)/(48+8*47.0), 0.1)

	if alone := fit(t, Options{ToClient: Sizes{Header: new(20)}}, synthetic.Quake3(2)); alone.Basis() != model.OnUntestedModel || alone.ToClient.KeepAliveShare != 0 {
		t.Errorf("got %s, %+v", alone.Verdict, alone.ToClient)
	}
}

// idling makes a fifth of the packets to the clients keep-alives of that length.
func idling(g synthetic.Game, length int) synthetic.Game {
	weights := make([]float64, g.ToClient.Lengths.Max()+1)
	for i := range weights {
		weights[i] = 4 * g.ToClient.Lengths.Share(i)
	}
	weights[length]++
	g.ToClient.Lengths = lengths.Of(0, weights)
	return g
}

func TestKeepAlivesAreTakenOut(t *testing.T) {
	m := fit(t, Options{}, idling(synthetic.Quake3(2), 20), idling(synthetic.Quake3(6), 20))
	near(t, "their share", m.ToClient.KeepAliveShare, 0.2, 0.02)
	near(t, "Z", m.MeanZ, 25, 1.5)
	if m.Verdict != model.Supported || m.ToClient.KeepAliveBytes != 20 || m.ToClient.HeaderBytes != 20 {
		t.Errorf("got %s, %+v", m.Verdict, m.ToClient)
	}
	if far := fit(t, Options{}, idling(synthetic.Quake3(2), 4)).ToClient; far.KeepAliveBytes != 4 || far.HeaderBytes < 18 {
		t.Errorf("short keep-alives give %+v", far)
	}
	if empty, two := fit(t, Options{}, idling(synthetic.Quake3(2), 0)), fit(t, Options{}, idling(idling(synthetic.Quake3(2), 8), 12)); empty.ToClient.KeepAliveShare < 0.18 || two.ToClient.KeepAliveBytes != 12 {
		t.Errorf("got %+v and %+v", empty.ToClient, two.ToClient)
	}
	stepped := synthetic.Quake3(2)
	stepped.ToClient.Lengths = lengths.Of(40, append(append([]float64{3}, make([]float64, 15)...), append([]float64{4}, append(make([]float64, 15), 3)...)...))
	if steps := fit(t, Options{}, stepped).ToClient; steps.KeepAliveShare != 0 {
		t.Errorf("lengths in steps give %+v", steps)
	}
	if kept := fit(t, Options{ToClient: Sizes{KeepAlive: new(0)}}, idling(synthetic.Quake3(2), 20)); kept.Verdict != model.Rejected || kept.ToClient.KeepAliveShare != 0 {
		t.Errorf("keeping them gives %s", kept.Verdict)
	}
}

func TestGamesThatBreakTheModel(t *testing.T) {
	t.Parallel()
	terse := func(players int) synthetic.Game {
		g := synthetic.Quake3(players)
		g.ToClient.Lengths = g.ToServer.Lengths.Shifted(10 * players)
		return g
	}
	flat := synthetic.Quake3(8)
	flat.ToClient = synthetic.Quake3(3).ToClient
	for _, c := range []struct {
		games []synthetic.Game
		basis model.Basis
		says  string
	}{
		{[]synthetic.Game{terse(2)}, model.OnNothing, "the mean of Z is negative; D is above 0.1 at 2 players. With one size of game, there is no forecast"},
		{[]synthetic.Game{terse(2), synthetic.Quake3(6), terse(8)}, model.OnNothing, "misses a capture by"},
		{[]synthetic.Game{terse(2), terse(4)}, model.OnLine, "the mean of Z is negative"},
		{[]synthetic.Game{synthetic.Quake3(2), flat}, model.OnLine, "at 8 players the mean is below the prediction"},
		{[]synthetic.Game{terse(4), terse(6)}, model.OnLine, "needs a capture of a two-player game"},
		{[]synthetic.Game{terse(4)}, model.OnNothing, "there is no forecast"},
	} {
		m := fit(t, Options{}, c.games...)
		result := Model{games: m.Games(), model: m}.Report([]int{1, 7, 1000}, 1500)
		if m.Basis() != c.basis || !strings.Contains(result.Notes()[0], c.says) {
			t.Errorf("it rests on the %s: %s", m.Basis(), result.Notes()[0])
		}
		if c.basis == model.OnLine {
			packets, mean := m.Predict(7)
			near(t, "the stretched mean", packets.Mean(), mean, 1e-6)
			near(t, "the forecast", mean, m.Line.At(7), 0)
		}
		var document bytes.Buffer
		testkit.Succeed(result.Write(&document, report.JSON))
		if _, err := (Model{model: m}).Synthetic(7); (c.basis == model.OnNothing) != (err != nil) || (err != nil) != strings.Contains(document.String(), `"capacity": []`) {
			t.Errorf("on the %q, generating gives %v", c.basis, err)
		}
		dir := t.TempDir()
		if testkit.Succeed(result.Save(dir, "")); bytes.Contains(testkit.Must(os.ReadFile(filepath.Join(dir, "report.html"))), []byte("NaN")) {
			t.Errorf("the report on the %s has NaN", c.basis)
		}
	}
}

func TestTheIntervalHoldsATrueDistanceOfZero(t *testing.T) {
	t.Parallel()
	const seeds = 12
	held, widest := 0, results.Number(0)
	for seed := range uint64(seeds) {
		captures := []Capture{generated(t, synthetic.Quake3(2), 30, seed), generated(t, synthetic.Quake3(4), 30, seeds+seed)}
		check := testkit.Must(Fit(t.Context(), captures, Options{Seed: seed})).model.Checks[1]
		if widest = max(widest, check.DHigh); check.DLow == 0 {
			held++
		}
	}
	if t.Logf("it held 0 in %d of %d, and reached %.3f at most", held, seeds, widest); held < 10 || widest > 0.2 {
		t.Fail()
	}
}

func TestTheSameSeedGivesTheSameCapture(t *testing.T) {
	source := testkit.Must(testkit.Must(Fit(t.Context(), openArena(t), Options{})).Synthetic(16))
	write := func(seed uint64) []byte {
		var file bytes.Buffer
		testkit.Must(source.Write(t.Context(), &file, 20*time.Second, seed))
		return file.Bytes()
	}
	c := testkit.Must(Read(t.Context(), "", bytes.NewReader(write(1)), ReadOptions{}))
	near(t, "the mean", c.capture.ToClient.MeanBytes(), 29.827+16*11.516, 6)
	if u := c.Uplink(); !bytes.Equal(write(1), write(1)) || bytes.Equal(write(1), write(2)) || c.capture.AtOnce != 16 || u.GapMS() != 20 || u.Irregular || u.HeaderBytes != 28 {
		t.Errorf("got %+v", u)
	}
}
