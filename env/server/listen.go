package server

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/skirmish/skirmish/env/internal/wire"
)

// maxSocketPath is the room for a path in a socket address on macOS and the BSDs. Linux has four bytes more.
const maxSocketPath = 103

// ErrNeedsToken is wrapped by the refusal to serve beyond this machine without a token.
var ErrNeedsToken = errors.New("other machines could reach it, so the server needs a token")

// resolve says what to bind for an address, or why that would be wrong. It is pure: it looks no name up, so the only
// host name that counts as loopback is localhost, which it replaces.
func resolve(address string, hasToken bool) (network, bind string, err error) {
	network, bind = wire.Network(address)
	if network == "unix" {
		switch {
		case bind == "":
			return "", "", errors.New("the socket needs a path, as in unix:skirmish.sock")
		case bind[0] == '@' || strings.ContainsRune(bind, 0):
			return "", "", errors.New("an abstract socket cannot be kept private (give a path)")
		case len(bind) > maxSocketPath:
			return "", "", fmt.Errorf("a socket's path may have %d bytes, and this has %d", maxSocketPath, len(bind))
		}
		return network, bind, nil
	}
	host, port, err := net.SplitHostPort(bind)
	if err != nil {
		return "", "", errors.New("an address is HOST:PORT or unix:PATH")
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", "", errors.New("a port is a number from 0 to 65535")
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	ip, err := netip.ParseAddr(host)
	if !hasToken && (err != nil || !ip.IsLoopback()) {
		return "", "", ErrNeedsToken
	}
	if ip.Is4() {
		network = "tcp4" // or 0.0.0.0 would open every IPv6 address too
	}
	return network, net.JoinHostPort(host, port), nil
}

func listen(address string, hasToken bool) (net.Listener, error) {
	network, bind, err := resolve(address, hasToken)
	switch {
	case err != nil:
		return nil, err
	case network == "unix":
		return listenUnix(bind)
	}
	return net.Listen(network, bind)
}

func listenUnix(path string) (net.Listener, error) {
	if err := removeStale(path); err != nil {
		return nil, err
	}
	listener, err := listenPrivately(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Lstat(path)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false)
	return &socket{Listener: listener, path: path, file: file}, nil
}

// removeStale removes a socket that a killed server left at path. It removes nothing else.
func removeStale(path string) error {
	file, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case file.Mode().Type() != fs.ModeSocket:
		return errors.New("the path is taken by something that is not a socket")
	}
	conn, err := net.DialTimeout("unix", path, time.Second)
	switch {
	case err == nil:
		_ = conn.Close()
		return errors.New("another server is listening there")
	case !errors.Is(err, errRefused):
		return fmt.Errorf("the socket there may be in use: %w", err)
	}
	return os.Remove(path)
}

// A socket removes its file as it closes, unless another has taken the path since.
type socket struct {
	net.Listener
	path string
	file fs.FileInfo
}

func (s *socket) Close() error {
	var err error
	if now, statErr := os.Lstat(s.path); statErr == nil && os.SameFile(now, s.file) {
		err = os.Remove(s.path)
	}
	return errors.Join(err, s.Listener.Close())
}
