// Package tabletop serves the page of "skirmish view", and holds its games.
//
// The page speaks in the protocol's views, events, actions and refusals, but has no session of its own, since a session
// may ask for anything. Here each game knows which seat is the person's and, until it ends, tells only what that seat knows.
package tabletop

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env/protocol"
)

//go:embed page
var embedded embed.FS

// contentPolicy lets the page load its own files, and nothing else.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// contentTypes does not ask the system, since some Windows registries call JavaScript plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Config says what the page offers.
type Config struct {
	// Tables are what can be played, with the one to suggest first.
	Tables []Table
	// Replay is a file to open at once, if not empty, and Game the game in it, counting from 1.
	Replay string
	Game   int
	// Saves is the folder for the person's games. It is made when the first is saved.
	Saves string
	// Seed gives the seed of the nth game that is started, counting from 0. The page can neither choose nor read it.
	Seed func(n int) uint64
	// Log takes the faults of agents, whose words might give a secret away on the page.
	Log *log.Logger
}

// Server is an [http.Handler] for the page and its requests.
type Server struct {
	config Config
	games  shelf
	saves  saves
	routes *http.ServeMux
}

// New returns a server. If the config's replay cannot be opened, the error is a [*configs.Error].
func New(ctx context.Context, config Config) (*Server, error) {
	s := &Server{config: config, saves: saves(config.Saves), routes: http.NewServeMux()}
	if config.Replay != "" {
		if _, err := s.openFile(ctx, config.Replay, config.Game); err != nil {
			return nil, err
		}
	}
	s.routes.HandleFunc("GET /", serveFile)
	s.routes.Handle("POST /request", s.endpoint("application/json", s.request))
	s.routes.Handle("POST /upload", s.endpoint("application/jsonl", s.upload))
	return s, nil
}

// Listen binds HOST:PORT. The host must be this machine's loopback, as the page has no password.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, errors.New("an address is HOST:PORT, such as 127.0.0.1:7780")
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, errors.New("a port is a number from 0 to 65535")
	}
	if !isLoopback(host) {
		return nil, errors.New("the table is served to this machine alone: give 127.0.0.1, ::1 or localhost (ssh -L reaches it from another)")
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

// isLoopback looks no name up, since whoever owns a name can point it anywhere.
func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// Serve answers until ctx ends, which also stops any agent that is thinking.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ErrorLog: s.config.Log, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// ServeHTTP turns away other sites: by Host, one whose name has been pointed at this machine, and by Origin the rest.
// Any port will do, so that a tunnel may use its own.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = strings.Trim(r.Host, "[]")
	}
	switch origin := r.Header.Get("Origin"); {
	case !isLoopback(host):
		http.Error(w, "The table answers only to localhost, 127.0.0.1 or [::1].", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "The table answers only to its own page.", http.StatusForbidden)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func serveFile(w http.ResponseWriter, r *http.Request) {
	name := path.Join("page", r.URL.Path)
	if name == "page" {
		name = "page/index.html"
	}
	file, err := fs.ReadFile(embedded, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(file) // the page has gone
}

// endpoint insists on a type that no other site's form can send. A refusal is a reply like any other, as on the socket.
func (s *Server) endpoint(mediaType string, answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if given, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); given != mediaType {
			http.Error(w, "The Content-Type must be "+mediaType+".", http.StatusUnsupportedMediaType)
			return
		}
		reply, err := answer(r)
		if err != nil {
			reply = map[string]any{"error": s.refusalFor(err)}
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // the page has gone
	}
}

func refuse(code protocol.Code, format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (s *Server) refusalFor(err error) *protocol.Error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok {
		return refusal
	}
	switch _, badFile := errors.AsType[*configs.Error](err); {
	case badFile:
		return refuse(protocol.BadConfig, "%v", err)
	case errors.Is(err, context.Canceled):
		return refuse(protocol.Cancelled, "the work was stopped")
	}
	s.config.Log.Printf("%q", err.Error())
	return refuse(protocol.Internal, "the game cannot go on (the terminal that runs skirmish view says why)")
}
