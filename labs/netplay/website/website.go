// Package website is the browser client's files. Its static folder is the whole site once it has been generated.
package website

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"saucerhunt/internal/prose"
	"saucerhunt/labs/netplay/webclient"
)

//go:generate go run saucerhunt/cmd/webbuild static

//go:embed static
var embedded embed.FS

// The site's files.
const (
	Page    = "index.html"
	Loader  = "wasm_exec.js"
	Program = "saucerhunt.wasm.gz"
)

// NotBuilt says how to get the client.
const NotBuilt = "This program was built without the browser client. Run 'go generate ./...' in the project's folder, and build it again."

// A Site serves the files to players of a server.
type Site struct{ files map[string]file }

type file struct {
	data []byte
	tag  string
}

// Embedded returns the site that this program was built with.
func Embedded(mode webclient.Mode) Site {
	files, _ := fs.Sub(embedded, "static") // the name is valid
	return Of(files, mode)
}

// Of returns the site of a folder, which may lack the generated files.
func Of(folder fs.FS, mode webclient.Mode) Site {
	s := Site{map[string]file{}}
	for _, name := range []string{Page, Loader, Program} {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return Site{}
		}
		if name == Page {
			data = bytes.Replace(data, attribute(webclient.Alone), attribute(mode), 1)
		}
		s.files[name] = file{data, fmt.Sprintf(`"%.12x"`, sha256.Sum256(data))}
	}
	return s
}

func attribute(mode webclient.Mode) []byte { return fmt.Appendf(nil, "data-mode=%q", mode) }

// Built reports whether the site has the client.
func (s Site) Built() bool { return s.files != nil }

func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = Page
	}
	switch f, found := s.files[name]; {
	case !s.Built() && name == Page:
		http.Error(w, NotBuilt, http.StatusServiceUnavailable)
	case !found:
		http.NotFound(w, r)
	default:
		w.Header().Set("ETag", f.tag)
		// In a study, going back to a page that was kept would show a game that is over.
		w.Header().Set("Cache-Control", prose.Either(name == Page, "no-store", "no-cache"))
		w.Header().Set("X-Content-Type-Options", "nosniff")
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(f.data))
	}
}
