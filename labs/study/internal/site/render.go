package site

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/http"
	"regexp"
	"strings"
)

//go:embed pages/*.html
var pageFiles embed.FS

// script is on every page, and the only one that may run there.
//
//go:embed pages/script.js
var script string

// contentSecurityPolicy lets a page run only the embedded script, which it names by its hash.
func contentSecurityPolicy() string {
	hash := sha256.Sum256([]byte(script))
	return "default-src 'self'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; " +
		"style-src 'unsafe-inline'; img-src data:; form-action 'self'; frame-ancestors 'none'"
}

// A view names a file of pages, which fills the layout.
type view string

type pages map[view]*template.Template

func parsePages() pages {
	blankLine := regexp.MustCompile(`\n\s*\n`)
	layout := template.Must(template.New("layout.html").Funcs(template.FuncMap{
		"script": func() template.HTML { return template.HTML("<script>" + script + "</script>") },
		"paragraphs": func(text string) []string {
			text = strings.TrimSpace(text)
			if text == "" {
				return nil
			}
			return blankLine.Split(text, -1)
		},
	}).ParseFS(pageFiles, "pages/layout.html"))
	parsed := pages{}
	for _, name := range []view{
		"welcome", "questions", "ready", "thanks", "withdraw", "withdrawn", "code", "nobody", "hand-over", "handed-over", "full", "problem", "status",
	} {
		parsed[name] = template.Must(template.Must(layout.Clone()).ParseFS(pageFiles, "pages/"+string(name)+".html"))
	}
	return parsed
}

// A page is what the layout shows around a view's body.
type page[Body any] struct {
	Heading string
	// Progress is nil but on a participant's own page, which also gets the link to withdraw.
	Progress *progress
	Wide     bool
	// KeepsDraft means that a form's unsent answers outlast a visit to the page.
	KeepsDraft bool
	Body       Body
}

func (page[Body]) isPage() {}

type progress struct{ Done, Steps, TrialsDone, Trials int }

func (s *Site) progressOf(v visit) *progress {
	return &progress{v.Step, len(v.Steps), v.TrialsDone(), s.plan.Trials()}
}

func (s *Site) render(w http.ResponseWriter, status int, name view, content interface{ isPage() }) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", s.securityPolicy)
	w.WriteHeader(status)
	_ = s.pages[name].Execute(w, struct { // only a browser that has gone makes it fail
		Title string
		Page  interface{ isPage() }
	}{s.plan.Study.Title, content})
}
