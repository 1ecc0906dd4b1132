package study

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"saucerhunt/internal/testkit"
)

func TestASharedComputerKeepsNothingOfTheLastPerson(t *testing.T) {
	t.Parallel()
	s, v := serve(t, ServeOptions{}, shortDesign), newVisitor(t.Context())
	testkit.Succeed(v.open(s.link, nil))
	consent := v.form("")
	testkit.Succeed(v.submit(""))
	first := v.address.String()
	testkit.Succeed(v.open(v.find(`href="([\w-]+)">Start as someone else`), nil))
	v.on(t, "Start as someone else?", "Withdraw from the study instead")
	testkit.Succeed(v.open(first, nil))
	v.on(t, "Before you play") // asking closes nothing
	testkit.Succeed(v.open("../../forget", url.Values{}))
	v.on(t, "Welcome")
	closed := func() {
		t.Helper()
		for path, form := range map[string]url.Values{first: {"step": {"0"}, "q1": {"1"}}, first + "withdraw": {}, first + "play/": nil, strings.TrimSuffix(first, "/"): nil} {
			for _, form := range []url.Values{nil, form} {
				if err := v.open(path, form); err != nil || v.heading() != "That page is closed" || v.address.String() != s.link+"handed-over" {
					t.Errorf("%s with %v gives %s at %s, and %v", path, form, v.heading(), v.address, err)
				}
			}
		}
	}
	closed()
	// The last person's consent form may be in the history too.
	testkit.Succeed(v.open(s.link+"start", consent))
	if v.on(t, "Before you play"); v.address.String() == first || len(exported(t, s.db, "participants.csv")) != 2 {
		t.Error("the second person is the first")
	}
	closed()

	home := newVisitor(t.Context())
	testkit.Succeed(home.open(first, nil))
	home.on(t, "Before you play")
	testkit.Succeed(home.open("withdraw", url.Values{}))
	if got := column(exported(t, s.db, "participants.csv"), "participant"); got != "2" {
		t.Errorf("after the first has withdrawn at home, there are %s", got)
	}
}

func TestWithdrawingTwiceIsNoError(t *testing.T) {
	t.Parallel()
	s := serve(t, ServeOptions{}, shortDesign)
	v := joined(t, s.link)
	address := v.address.String() + "withdraw"
	for range 2 {
		testkit.Succeed(v.open(address, url.Values{}))
		v.on(t, "You have withdrawn")
	}
	testkit.Succeed(v.open(address, nil))
	v.on(t, "Nothing to withdraw")
	testkit.Succeed(v.open(s.link+s.StatusPath(), nil))
	v.on(t, "Status", "Withdrawn, and deleted: 1.")
}

func TestACompletionCodeWithdrawsItsParticipant(t *testing.T) {
	t.Parallel()
	s, v := resume(t, ServeOptions{}), newVisitor(t.Context())
	records := testkit.Must(Read(s.db)).data.Records
	try := func(code string) int {
		_ = v.open(s.link+"withdraw", url.Values{"code": {code}})
		return v.status
	}
	// The third has not finished, and so has never seen a code.
	for _, code := range []string{"", "%", records[2].Code} {
		if status := try(code); status != http.StatusUnprocessableEntity {
			t.Errorf("%q gives %d", code, status)
		}
	}
	try(" " + strings.ToLower(records[0].Code) + " ")
	v.on(t, "You have withdrawn")
	if got := column(exported(t, s.db, "participants.csv"), "participant"); got != "2 | 3" {
		t.Errorf("there are %s", got)
	}
}
