package study

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/labs/netplay/webclient"
)

const (
	shortDesign = "testdata/short.toml"
	// patient keeps a busy machine from breaking an attempt.
	patient = "analysis.max_stall_ms=60000"
)

// A served is a study on a free port of loopback.
type served struct {
	*Server
	link, db string
}

func serve(tb testing.TB, options ServeOptions, source string, overrides ...string) served {
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	s := served{link: fmt.Sprintf("http://%s/", listener.Addr()), db: filepath.Join(tb.TempDir(), "study.db")}
	s.Server = testkit.Must(Serve(listener, testkit.Must(Load(tb.Context(), source, append([]string{patient}, overrides...)...)), s.db, options))
	tb.Cleanup(func() {
		if err := s.Close(); err != nil {
			tb.Error(err)
		}
	})
	return s
}

// exported returns the rows of one of the export's tables, each by its columns' names.
func exported(t *testing.T, db, name string) []map[string]string {
	dir := t.TempDir()
	testkit.Must(testkit.Must(Read(db)).Export(dir))
	lines := testkit.Must(csv.NewReader(strings.NewReader(string(testkit.Must(os.ReadFile(filepath.Join(dir, name)))))).ReadAll())
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

func column(rows []map[string]string, names ...string) string {
	var lines []string
	for _, row := range rows {
		var cells []string
		for _, name := range names {
			cells = append(cells, row[name])
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, " | ")
}

// A visitor is a simulated participant, who does over HTTP and WebSocket what a browser would.
type visitor struct {
	ctx    context.Context
	client *http.Client
	// These are of the page that is open.
	address *url.URL
	status  int
	page    string
}

func newVisitor(ctx context.Context) *visitor {
	transport := &http.Transport{}
	context.AfterFunc(ctx, transport.CloseIdleConnections)
	return &visitor{ctx: ctx, client: &http.Client{Jar: testkit.Must(cookiejar.New(nil)), Transport: transport}, address: &url.URL{}}
}

// fetch posts the form, if there is one, to an address relative to the page.
func (v *visitor) fetch(address string, form url.Values) (*http.Response, string, error) {
	method := map[bool]string{false: http.MethodGet, true: http.MethodPost}[form != nil]
	request := testkit.Must(http.NewRequestWithContext(v.ctx, method, testkit.Must(v.address.Parse(address)).String(), strings.NewReader(form.Encode())))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := v.client.Do(request)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return response, string(body), err
}

// open is fetch, and then shows the answer.
func (v *visitor) open(address string, form url.Values) error {
	response, page, err := v.fetch(address, form)
	if err != nil {
		return err
	}
	if v.address, v.status, v.page = response.Request.URL, response.StatusCode, page; v.status != http.StatusOK {
		return fmt.Errorf("%s: %s", response.Status, v.find(`role="alert">(.*?)<`))
	}
	return nil
}

func (v *visitor) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(v.page); match != nil {
		return html.UnescapeString(match[1])
	}
	return ""
}

func (v *visitor) heading() string { return v.find(`<h1>(.*?)</h1>`) }

// form returns the page's, with the answer to each question.
func (v *visitor) form(answer string) url.Values {
	form := url.Values{}
	for _, match := range regexp.MustCompile(`name="(q\d+)"|type="hidden" name="(\w+)" value="(.*?)"`).FindAllStringSubmatch(v.page, -1) {
		if match[1] != "" {
			form.Set(match[1], answer)
		} else {
			form.Set(match[2], match[3])
		}
	}
	return form
}

func (v *visitor) submit(answer string) error {
	return v.open(v.find(`action="(.*?)"`), v.form(answer))
}

func (v *visitor) join(link string) error {
	if err := v.open(link, nil); err != nil || v.heading() != "Welcome" {
		return err
	}
	return v.submit("")
}

func (v *visitor) atTrial() bool { return strings.Contains(v.page, `action="play/"`) }

func (v *visitor) begin() (query string, _ netplay.Menu, _ netplay.Dialer, _ error) {
	query = "?" + v.form("").Encode()
	response, answer, err := v.fetch("play/"+webclient.BeginPath+query, url.Values{})
	var trial webclient.Trial
	if err == nil && json.Unmarshal([]byte(answer), &trial) != nil {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	if err != nil {
		return "", netplay.Menu{}, nil, err
	}
	socket := testkit.Must(v.address.Parse("play/" + netplay.SocketPath + query))
	return query, testkit.Must(netplay.ParseMenu(trial.Menu)), netplay.WebSocket("ws" + strings.TrimPrefix(socket.String(), "http")), nil
}

// end returns no error once the server has acknowledged the trial.
func (v *visitor) end(query string, form url.Values) error {
	response, answer, err := v.fetch("play/"+webclient.EndPath+query, form)
	if err == nil && response.StatusCode != http.StatusNoContent {
		err = fmt.Errorf("%s: %s", response.Status, answer)
	}
	return err
}

func smooth() url.Values {
	return url.Values{webclient.FPSField: {"60"}, webclient.LongestFrameField: {"17"}}
}

// play stays on the trial's page.
func (v *visitor) play(report url.Values) (sim.Visited, error) {
	query, menu, dial, err := v.begin()
	if err != nil {
		return sim.Visited{}, err
	}
	played, err := sim.Visit(v.ctx, dial, menu, menu.Default(0), game.ID{})
	if err != nil {
		return played, err
	}
	return played, v.end(query, report)
}

// step does whatever the page asks, and opens the next.
func (v *visitor) step(answer string) error {
	if !v.atTrial() {
		return v.submit(answer)
	}
	if _, err := v.play(smooth()); err != nil {
		return err
	}
	return v.open("./", nil)
}

func (v *visitor) finish(answer string) (err error) {
	for err == nil && v.heading() != "Thank you" {
		err = v.step(answer)
	}
	return err
}

func joined(t *testing.T, link string) *visitor {
	v := newVisitor(t.Context())
	testkit.Succeed(v.join(link))
	return v
}

func (v *visitor) on(t *testing.T, heading string, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "<h1>"+heading+"</h1>") {
		if !strings.Contains(v.page, text) {
			t.Fatalf("the page lacks %s: %s", text, v.page[strings.Index(v.page, "<body")+1:])
		}
	}
}
