package study

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"saucerhunt/game"
	"saucerhunt/internal/testkit"
	"saucerhunt/labs/netplay"
	"saucerhunt/labs/netplay/server"
	"saucerhunt/labs/netplay/sim"
	"saucerhunt/labs/netplay/webclient"
)

func TestFromTheLinkToTheExport(t *testing.T) {
	t.Parallel()
	s, v := serve(t, ServeOptions{}, shortDesign), newVisitor(t.Context())
	testkit.Succeed(v.open(s.link, nil))
	v.on(t, "Welcome", "You agree to &lt;b&gt;this&lt;/b&gt;.", "Short &lt;study&gt;")
	testkit.Succeed(v.submit(""))
	testkit.Succeed(v.submit("2"))
	v.on(t, "Trial 1 of 2", "0 of 2 trials done")
	played := testkit.Must(v.play(url.Values{webclient.FPSField: {"12"}, webclient.LongestFrameField: {"90"}, "points": {"99999"}}))
	testkit.Succeed(v.open("./", nil))
	for v.heading() != "Before you go" {
		if hint := regexp.MustCompile(`(?i)prediction|time ?warp|latency`).FindString(v.page); hint != "" {
			t.Errorf("%s shows %q", v.heading(), hint)
		}
		testkit.Succeed(v.step("5"))
	}
	testkit.Succeed(v.submit("=1+1\r\n<i>two</i> lines\x1b "))
	code := v.find(`id="code".*?>(\w+)<`)
	testkit.Succeed(v.open(s.link, nil))
	v.on(t, "Thank you", code, "2 of 2 trials done")

	if got := column(exported(t, s.db, "answers.csv"), "simulated", "condition", "question", "rating", "text"); got !=
		"false,,plays,2, | false,prediction,fun,5, | false,timewarp,fun,5, | false,,remarks,,'=1+1\n<i>two</i> lines " {
		t.Errorf("the answers are %s", got)
	}
	trials := exported(t, s.db, "trials.csv")
	if got, want := column(trials[:1], "points", "targets", "fps"), fmt.Sprint(played.Points.Float(), ",", played.Hits, ",12"); got != want || len(trials) != 2 {
		t.Errorf("the first trial has %s, want %s", got, want)
	}
	if got := column(exported(t, s.db, "participants.csv"), "finished", "completion_code"); got != "true,"+code || len(code) != 10 {
		t.Errorf("the participants are %s", got)
	}
	token := strings.Split(v.address.Path, "/")[2]
	if file := string(testkit.Must(os.ReadFile(s.db))); strings.Contains(file, "127.0.0.1") || strings.Contains(file, token) || len(token) < 26 {
		t.Errorf("the file has the address, or the token %s", token)
	}

	researcher := newVisitor(t.Context())
	testkit.Succeed(researcher.open(s.link+s.StatusPath(), nil))
	researcher.on(t, "Status", "Started: 1. Finished: 1.", code, "12.0 frames a second, under 30")
	for _, path := range []string{"status/", "status/" + token, s.StatusPath() + "x", "p/" + code + "/", "p/1/"} {
		if _ = researcher.open(s.link+path, nil); researcher.status != http.StatusNotFound {
			t.Errorf("%s gives %d", path, researcher.status)
		}
	}

	dir := t.TempDir()
	testkit.Must(testkit.Must(Read(s.db)).Export(dir))
	replay := filepath.Join(dir, trials[0]["replay"])
	if log := testkit.Must(server.ParseLog(string(testkit.Must(os.ReadFile(replay))))); log.Verify() != nil || log.Points != played.Points {
		t.Errorf("the replay has %v points, and verifying it gives %v", log.Points, log.Verify())
	}
	own, other := v.address.String(), joined(t, s.link)
	testkit.Succeed(v.open("withdraw", nil))
	testkit.Succeed(v.submit(""))
	v.on(t, "You have withdrawn")
	testkit.Must(testkit.Must(Read(s.db)).Export(dir))
	if _, err := os.Stat(replay); err == nil || v.open(own, nil) == nil || other.open("./", nil) != nil ||
		column(exported(t, s.db, "participants.csv"), "participant") != "2" || exported(t, s.db, "answers.csv") != nil || exported(t, s.db, "shots.csv") != nil {
		t.Error("something is left of the one who withdrew, or the other has gone")
	}
}

func TestARepeatedSubmitCountsOnce(t *testing.T) {
	t.Parallel()
	s, v := serve(t, ServeOptions{}, shortDesign), newVisitor(t.Context())
	testkit.Succeed(v.open(s.link, nil))
	consent := v.form("")
	// The first answer, with its cookie, was lost.
	testkit.Succeed(newVisitor(t.Context()).open(s.link+"start", consent))
	testkit.Succeed(v.open("start", consent))
	first, second := v.form("1"), v.form("4")
	testkit.Succeed(v.open("./", first))
	testkit.Succeed(v.open("./", second))
	query, menu, dial, _ := v.begin()
	testkit.Must(sim.Visit(t.Context(), dial, menu, menu.Default(0), game.ID{}))
	testkit.Succeed(v.end(query, smooth()))
	testkit.Succeed(v.end(query, url.Values{webclient.FPSField: {"5"}, webclient.LongestFrameField: {"5"}}))
	if _, _, _, err := v.begin(); err == nil {
		t.Error("a finished trial began again")
	}
	if _, err := sim.Visit(t.Context(), dial, menu, menu.Default(0), game.ID{}); err == nil {
		t.Error("a finished trial was played again")
	}
	if answers, trials := column(exported(t, s.db, "answers.csv"), "participant", "rating"), column(exported(t, s.db, "trials.csv"), "participant", "fps"); answers != "1,1" || trials != "1,60" {
		t.Errorf("got %s and %s", answers, trials)
	}
}

func TestASecondTabTakesOverAndTheBrokenAttemptIsKept(t *testing.T) {
	t.Parallel()
	s := serve(t, ServeOptions{}, shortDesign, "game.duration_s=600")
	v := joined(t, s.link)
	testkit.Succeed(v.submit("1"))
	_, menu, dial, _ := v.begin()
	session := testkit.Must(netplay.Start(t.Context(), dial, menu, menu.Default(0)))
	defer session.Close()
	for phase := netplay.Connecting; phase < netplay.Playing; time.Sleep(50 * time.Millisecond) {
		session.Do(func(c *netplay.Client, now time.Duration) { phase = c.Status(now).Phase })
	}
	testkit.Succeed(v.open("play/?step=1&attempt=1", nil))
	v.on(t, "Trial 1 of 2", "interrupted", `name="attempt" value="2"`)
	if _, _, _, err := v.begin(); err != nil {
		t.Fatal(err)
	}
	<-session.Done()
	if got := column(exported(t, s.db, "trials.csv"), "trial", "attempt", "broken", "ending", "replay"); got !=
		"1,1,true,the client vanished,replays/participant-1-trial-1-attempt-1.json | 1,2,true,it never connected," {
		t.Errorf("got %s", got)
	}
}

func TestNoStepCanBeSkippedOrAnsweredBadly(t *testing.T) {
	t.Parallel()
	s := serve(t, ServeOptions{}, shortDesign, "question.remarks.when=start")
	v := joined(t, s.link)
	for _, c := range []struct {
		form   url.Values
		status int
		want   string
	}{
		{url.Values{"step": {"0"}, "q2": {"kept </textarea>"}}, http.StatusUnprocessableEntity, "kept &lt;/textarea&gt;"},
		{url.Values{"step": {"0"}, "q1": {"6"}}, http.StatusUnprocessableEntity, "from 1 to 5"},
		{url.Values{"step": {"0"}, "q1": {"3"}, "q2": {strings.Repeat("é", 2001)}}, http.StatusUnprocessableEntity, "2000 characters"},
		{url.Values{"step": {"0"}, "q1": {"3"}, "q2": {strings.Repeat("x", 50_000)}}, http.StatusRequestEntityTooLarge, "too long"},
		{url.Values{"step": {"2"}, "q1": {"3"}}, http.StatusBadRequest, "could not be read"},
		{url.Values{"step": {"0"}, "q1": {"3"}, "q2": {strings.Repeat("🛸", 2000)}}, http.StatusOK, "Trial 1 of 2"},
		{url.Values{"step": {"1"}}, http.StatusOK, "Trial 1 of 2"},
	} {
		if _ = v.open("./", c.form); v.status != c.status || !strings.Contains(v.page, c.want) {
			t.Errorf("%.60v gives %d, and no %q", c.form, v.status, c.want)
		}
	}
	for _, query := range []string{"?step=3&attempt=1", "?step=1&attempt=2", "?step=0&attempt=1", ""} {
		if response, _, _ := v.fetch("play/begin"+query, url.Values{}); response.StatusCode != http.StatusConflict {
			t.Errorf("%s gives %s", query, response.Status)
		}
	}
	// As after a crash between a game's end and its saving.
	if query, _, _, err := v.begin(); err != nil || v.end(query, smooth()) == nil {
		t.Errorf("a trial that is not saved was acknowledged, or could not begin: %v", err)
	}
	testkit.Succeed(v.open("./", nil))
	v.on(t, "Trial 1 of 2")
}

func TestLimits(t *testing.T) {
	t.Parallel()
	s := serve(t, ServeOptions{}, shortDesign, "study.max_participants=2")
	hasty, calm, late := joined(t, s.link), joined(t, s.link), newVisitor(t.Context())
	if _ = late.open(s.link, nil); late.heading() != "The study is full" || hasty.open(s.link, nil) != nil {
		t.Errorf("a third got %s before any consent, and the first %s", late.heading(), hasty.heading())
	}
	if _ = late.open("start", url.Values{"nonce": {strings.Repeat("B", 26)}}); late.heading() != "The study is full" {
		t.Errorf("a third who had the form got %s", late.heading())
	}
	for i := 0; hasty.open("./", nil) == nil && i < 100_000; {
		i++
	}
	if hasty.status != http.StatusTooManyRequests || calm.open("./", nil) != nil {
		t.Errorf("they got %d and %d", hasty.status, calm.status)
	}

	start := func(header, value string) int {
		request := testkit.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, s.link+"start?", strings.NewReader("nonce="+strings.Repeat("A", 26))))
		request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, header: {value}}
		response := testkit.Must(late.client.Do(request))
		_ = response.Body.Close()
		return response.StatusCode
	}
	for i := 0; start("X-Forwarded-For", fmt.Sprintf("10.0.0.%d, 192.0.2.1", i%256)) != http.StatusTooManyRequests; i++ {
		if i > 1000 {
			t.Fatal("one address can start without end")
		}
	}
	if status := start("X-Forwarded-For", "192.0.2.2"); status == http.StatusTooManyRequests {
		t.Error("another address behind the proxy was held up")
	}
}

func TestAnotherSiteCannotSendAForm(t *testing.T) {
	t.Parallel()
	v := joined(t, serve(t, ServeOptions{}, shortDesign).link)
	request := testkit.Must(http.NewRequestWithContext(t.Context(), http.MethodPost, v.address.String()+"withdraw", nil))
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	response := testkit.Must(v.client.Do(request))
	if _ = response.Body.Close(); response.StatusCode != http.StatusForbidden || v.open("./", nil) != nil {
		t.Errorf("got %s", response.Status)
	}
}
