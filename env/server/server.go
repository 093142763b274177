// Package server carries the Skirmish protocol over TCP and Unix sockets.
//
// Each connection has a goroutine and a protocol.Session to itself, and holds no lock that another needs, so a client
// that stalls, crawls or vanishes delays nobody. A server that other machines could reach needs a token, and a Unix
// socket is private to its owner.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/skirmish/skirmish/env/protocol"
)

// DefaultStallTimeout is long because a learner may well send a request, train for minutes, and only then read.
const DefaultStallTimeout = 10 * time.Minute

const (
	// helloTimeout is how long a connection may hold a place without giving the token.
	helloTimeout = 10 * time.Second
	// maxTurnedAway bounds the connections beyond the limit that are being told so at once.
	maxTurnedAway = 64
	// acceptPause lets a shortage of file descriptors pass.
	acceptPause = 50 * time.Millisecond
)

// A Server serves one protocol.Service on one address.
type Server struct {
	// StallTimeout drops a client that takes so long over the next byte of a request, or the next megabyte of a reply.
	// One that is idle between requests is kept. Zero means DefaultStallTimeout. Set it before calling Serve.
	StallTimeout time.Duration

	service      *protocol.Service
	listener     net.Listener
	close        func() error
	helloTimeout time.Duration
}

// Listen binds address, which is "HOST:PORT" or "unix:PATH". Port 0 picks a free one. An address other than loopback
// is refused, with ErrNeedsToken, unless the service has a token. A socket file that nobody listens on is replaced.
func Listen(address string, service *protocol.Service) (*Server, error) {
	listener, err := listen(address, service.HasToken())
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q: %w", address, err)
	}
	return &Server{service: service, listener: listener, close: sync.OnceValue(listener.Close), helloTimeout: helloTimeout}, nil
}

// Address returns where the server listens, in the form that Listen and client.Dial take.
func (s *Server) Address() string {
	address := s.listener.Addr()
	if address.Network() == "unix" {
		return "unix:" + address.String()
	}
	return address.String()
}

// Close stops listening and removes a Unix socket's file. If Serve is running, it ends as if its context had.
func (s *Server) Close() error { return s.close() }

// Serve answers clients until ctx ends. It then stops their work, hangs up, closes the server, and returns once
// every connection has freed what it held.
func (s *Server) Serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _ = s.Close() }) // its error is returned below
	var clients sync.WaitGroup
	turnedAway := make(chan struct{}, maxTurnedAway)
	for ctx.Err() == nil {
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			break
		}
		if err != nil {
			time.Sleep(acceptPause)
			continue
		}
		session, err := s.service.Open()
		if err == nil {
			clients.Go(func() { s.newPeer(conn).serve(ctx, session) })
			continue
		}
		select {
		case turnedAway <- struct{}{}:
			clients.Go(func() {
				s.newPeer(conn).turnAway(ctx, err)
				<-turnedAway
			})
		default:
			_ = conn.Close()
		}
	}
	cancel()
	clients.Wait()
	return s.Close()
}

func (s *Server) newPeer(conn net.Conn) *peer {
	return &peer{
		conn:         streamOf(conn),
		stallTimeout: cmp.Or(s.StallTimeout, DefaultStallTimeout),
		helloBy:      time.Now().Add(s.helloTimeout),
		requestShare: s.service.RequestShare(),
		aheadShare:   s.service.RequestShare(),
	}
}
