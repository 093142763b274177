package cli

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/skirmish/skirmish/cmd/internal/host"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/server"
)

const (
	// maxToken is the longest token that a hello request can carry.
	maxToken = 1024
	// serveGCPercent replaces Go's 100. The heap is nearly all games, and steps make little garbage, so the default
	// would slowly double the memory to save collections that are rare anyway.
	serveGCPercent = 25
)

type serveFlags struct {
	listen, token, tokenFile string
	workers                  int
	limits                   protocol.Limits
	stallTimeout             time.Duration
}

func newServeCommand() *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve batches of games over a msgpack socket",
		Long: `Serve answers the requests of docs/protocol.md until it is interrupted.
Its first line of output is "listening on ADDRESS".

An address that other machines can reach needs a token. Give it in SKIRMISH_TOKEN or
--token-file, since other users of this machine can read a command line.`,
		Example: `  skirmish serve
  skirmish serve --listen unix:skirmish.sock
  skirmish serve --listen 0.0.0.0:7777 --token-file token.txt`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error { return f.serve(cmd) },
	}
	flags, usual := cmd.Flags(), protocol.DefaultLimits()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:7777", "HOST:PORT or unix:PATH; port 0 picks a free one")
	flags.StringVar(&f.token, "token", "", "a secret that clients must give; prefer SKIRMISH_TOKEN")
	flags.StringVar(&f.tokenFile, "token-file", "", "a file that holds the token")
	flags.IntVar(&f.workers, "workers", 0, "how many cores one request may use (default all)")
	flags.IntVar(&f.limits.Sessions, "max-connections", usual.Sessions, "the most clients at once")
	flags.IntVar(&f.limits.Games, "max-games", usual.Games, "the most games, over all clients")
	flags.IntVar(&f.limits.RecordedGames, "max-recorded-games", usual.RecordedGames, "the most games in batches that record")
	flags.IntVar(&f.limits.Configs, "max-configs", usual.Configs, "the most configs that batches play")
	flags.IntVar(&f.limits.RequestMemory, "max-request-memory", usual.RequestMemory, "the most bytes of large requests, over all clients")
	flags.IntVar(&f.limits.PolicyBytes, "max-policy-bytes", usual.PolicyBytes, "the most bytes of loaded policies")
	flags.IntVar(&f.limits.ReplyMemory, "max-reply-memory", usual.ReplyMemory, "the most bytes of large replies, over all clients")
	flags.DurationVar(&f.stallTimeout, "stall-timeout", server.DefaultStallTimeout, "drop a client that stops so long in mid-message")
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command) error {
	if err := f.check(); err != nil {
		return err
	}
	for _, name := range []string{"token", "token-file"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && flag.Value.String() == "" {
			return badInput("--%s is empty (leave it out for a server with no token)", name)
		}
	}
	token, err := f.readToken()
	if err != nil {
		return err
	}
	config := host.Config()
	config.Token, config.Workers, config.Limits = token, f.workers, f.limits
	config.Log = log.New(cmd.ErrOrStderr(), "skirmish: ", log.LstdFlags)
	srv, err := server.Listen(f.listen, protocol.NewService(config))
	if errors.Is(err, server.ErrNeedsToken) {
		return badInput("%v (set SKIRMISH_TOKEN, or give --token-file)", err)
	} else if err != nil {
		return badInput("%v", err)
	}
	srv.StallTimeout = f.stallTimeout
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serveGCPercent)
	}
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), "listening on", srv.Address()); err != nil {
		return errors.Join(err, srv.Close())
	}
	return srv.Serve(cmd.Context())
}

func (f *serveFlags) check() error {
	for _, flag := range []struct {
		name         string
		value, least int
	}{
		{"workers", f.workers, 0},
		{"max-connections", f.limits.Sessions, 1},
		{"max-games", f.limits.Games, 1},
		{"max-recorded-games", f.limits.RecordedGames, 1},
		{"max-configs", f.limits.Configs, 1},
		{"max-request-memory", f.limits.RequestMemory, 1 << 20},
		{"max-policy-bytes", f.limits.PolicyBytes, 1},
		{"max-reply-memory", f.limits.ReplyMemory, 1 << 20},
	} {
		if flag.value < flag.least {
			return badInput("--%s: expected %d or more, found %d", flag.name, flag.least, flag.value)
		}
	}
	if f.stallTimeout <= 0 {
		return badInput("--stall-timeout: expected a length of time above 0, found %v", f.stallTimeout)
	}
	return nil
}

// readToken never repeats the token in an error, which may end up in a log.
func (f *serveFlags) readToken() (string, error) {
	token := f.token
	if f.tokenFile != "" {
		if token != "" {
			return "", badInput("give a token or --token-file, not both (is SKIRMISH_TOKEN set?)")
		}
		text, err := readStart(f.tokenFile, 2*maxToken)
		if err != nil {
			return "", badInput("--token-file: %v", err)
		}
		if token = strings.TrimSpace(string(text)); token == "" {
			return "", badInput("--token-file: %s is empty", f.tokenFile)
		}
	}
	if len(token) > maxToken || !utf8.ValidString(token) || strings.ContainsFunc(token, unicode.IsControl) {
		return "", badInput("a token is one line of UTF-8 text, of at most %d bytes", maxToken)
	}
	return token, nil
}

// readStart returns up to limit bytes of a file's text, in UTF-8.
func readStart(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, utf.BOMOverride(transform.Nop)), limit))
	return text, errors.Join(err, file.Close())
}
