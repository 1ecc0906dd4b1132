package study

import (
	"errors"
	"net"
	"net/http"

	"saucerhunt/internal/serving"
	"saucerhunt/labs/netplay/webclient"
	"saucerhunt/labs/netplay/website"
	"saucerhunt/labs/study/internal/site"
	"saucerhunt/labs/study/internal/store"
)

// ServeOptions holds a served study's callbacks. Either may be nil.
type ServeOptions struct {
	// News is told of progress, and Warn of trouble, from any goroutine. Neither may block.
	News, Warn func(string)

	// client replaces the embedded browser client.
	client http.Handler
}

// A Server is a study's web site, with its file open.
type Server struct {
	store *store.Store
	site  *site.Site
	stop  func()
}

// Serve opens or makes the file, and serves the study on the listener until Close, which closes both.
// A file that has data must be of the same design.
func Serve(listener net.Listener, d Design, path string, options ServeOptions) (*Server, error) {
	const mostConnections = 2000
	data, err := store.Start(path, d.design.Plan, false)
	if err != nil {
		return nil, fileError(path, err)
	}
	orNoOp := func(callback func(string)) func(string) {
		if callback == nil {
			return func(string) {}
		}
		return callback
	}
	if err := warnOfUpgrade(data, d, orNoOp(options.Warn)); err != nil {
		return nil, errors.Join(fileError(path, err), data.Close())
	}
	if options.client == nil {
		options.client = website.Embedded(webclient.InStudy)
	}
	pages := site.New(site.Options{Store: data, Games: d.design.Games, Client: options.client, News: orNoOp(options.News), Warn: orNoOp(options.Warn)})
	return &Server{store: data, site: pages, stop: serving.StartHTTP(listener, pages, mostConnections)}, nil
}

// warnOfUpgrade says what it means to go on with a study that another version began.
func warnOfUpgrade(file *store.Store, d Design, warn func(string)) error {
	if file.Plan.IsFormer(d.design.Plan) {
		warn("the preset has changed since this study began, so the study goes on with the questions that are in its file.")
	}
	data, err := file.Data(store.WithoutLogs)
	if warning := data.RulesWarning(); err == nil && warning != "" {
		warn(warning)
	}
	return err
}

// StatusPath is where the status page is, below the site's address. It holds the page's token, and lasts as long as the data.
func (s *Server) StatusPath() string { return "status/" + s.store.StatusToken }

// Close keeps the games that are under way as broken attempts. Its error says what could not be saved.
func (s *Server) Close() error {
	s.stop()
	return errors.Join(s.site.Close(), s.store.Close())
}
