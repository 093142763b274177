package server

import (
	"errors"
	"net"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/skirmish/skirmish/env/protocol"
)

// These tests of resolve bind nothing.

func TestLoopbackNeedsNoToken(t *testing.T) {
	for address, want := range map[string]string{
		"127.0.0.1:0": "127.0.0.1:0", "127.8.9.1:80": "127.8.9.1:80", "[::1]:7777": "[::1]:7777",
		"localhost:7777": "127.0.0.1:7777", "LocalHost:1": "127.0.0.1:1", "unix:a.sock": "a.sock",
	} {
		if _, bind, err := resolve(address, false); err != nil || bind != want {
			t.Errorf("%s: %q, %v; want %q", address, bind, err, want)
		}
	}
}

func TestAnyOtherAddressNeedsAToken(t *testing.T) {
	for _, address := range []string{
		":7777", "0.0.0.0:7777", "[::]:0", "192.0.2.1:7777", "[2001:db8::1]:1", "[::ffff:192.0.2.1]:1",
		"trainer.example:1", "localhost.example:1", "127.0.0.1.example:1", "127.1:1", "0:1",
	} {
		if _, _, err := resolve(address, false); !errors.Is(err, ErrNeedsToken) {
			t.Errorf("%s without a token: %v", address, err)
		}
		if _, bind, err := resolve(address, true); err != nil || bind != address {
			t.Errorf("%s with a token: %q, %v", address, bind, err)
		}
	}
}

func TestAnIPv4AddressOpensNoIPv6One(t *testing.T) {
	for address, want := range map[string]string{"0.0.0.0:7777": "tcp4", ":7777": "tcp", "[::]:7777": "tcp"} {
		if network, _, err := resolve(address, true); err != nil || network != want {
			t.Errorf("%s: %q, %v; want %q", address, network, err, want)
		}
	}
}

func TestAMalformedAddressSaysWhatIsWrong(t *testing.T) {
	for address, words := range map[string]string{
		"": "HOST:PORT", "7777": "HOST:PORT", "a.sock": "unix:PATH", "localhost:http": "port", "localhost:65536": "port",
		"localhost:": "port", "unix:": "needs a path", "unix:@name": "abstract", "unix:" + strings.Repeat("a", 200): "103 bytes",
	} {
		if _, _, err := resolve(address, true); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: %v, want %q", address, err, words)
		}
	}
}

func TestAUnixSocketIsPrivateFromTheMomentItExists(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	path := socketPath(t)
	listener, err := listenPrivately(path) // which never touches the file once it is there
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if file, err := os.Stat(path); err != nil || file.Mode().Perm()&0o077 != 0 {
		t.Errorf("the socket is %v, %v", file.Mode(), err)
	}
}

func TestAStaleSocketIsReplaced(t *testing.T) {
	path := socketPath(t)
	killed, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	if err != nil {
		t.Fatal(err)
	}
	killed.SetUnlinkOnClose(false)
	_ = killed.Close()
	start(t, "unix:"+path, protocol.Config{}).playing(1)
}

func TestALiveSocketIsLeftAlone(t *testing.T) {
	first := start(t, "unix:"+socketPath(t), protocol.Config{})
	if _, err := Listen(first.Address(), first.service); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("a second server: %v", err)
	}
	first.playing(1)
}

func TestAnOrdinaryFileOrLinkIsNeverRemoved(t *testing.T) {
	for name, create := range map[string]func(path string) error{
		"file":   func(path string) error { return os.WriteFile(path, []byte("notes"), 0o600) },
		"folder": func(path string) error { return os.Mkdir(path, 0o700) },
		"link":   func(path string) error { return os.Symlink(path+".missing", path) },
	} {
		path := socketPath(t)
		if err := create(path); err != nil {
			t.Fatal(err)
		}
		if _, err := listen("unix:"+path, false); err == nil || !strings.Contains(err.Error(), "not a socket") {
			t.Errorf("%s: %v", name, err)
		}
		if _, err := os.Lstat(path); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStoppingSparesAFileThatHasTakenTheSocketsPath(t *testing.T) {
	path := socketPath(t)
	s := start(t, "unix:"+path, protocol.Config{})
	if err := errors.Join(os.Rename(path, path+".old"), os.WriteFile(path, nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	s.stop()
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}
