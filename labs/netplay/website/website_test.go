package website_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
)

func TestWithoutTheClientThePageSaysHowToBuildIt(t *testing.T) {
	site, page := website.Of(fstest.MapFS{website.Page: {}}, webclient.Lobby), httptest.NewRecorder()
	if site.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil)); site.Built() || !strings.Contains(page.Body.String(), "go generate ./...") {
		t.Errorf("got %s", page.Body)
	}
}
