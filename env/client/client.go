// Package client talks to skirmish serve from Go. To play in the same process, use package env, which is faster.
//
// A refusal is a [*protocol.Error], after which the client is as usable as before. Any other failure, or a context
// that ends in mid-call, closes the connection and so frees its batches. All that a call returns is the caller's to keep.
package client

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/skirmish/skirmish/env/internal/wire"
	"github.com/skirmish/skirmish/env/protocol"
)

// A Client is one connection. Goroutines may share it, and their calls take turns.
type Client struct {
	conn  net.Conn
	hello protocol.Hello

	mu      sync.Mutex
	in      *bufio.Reader
	out     bytes.Buffer
	encoder *msgpack.Encoder
	frame   []byte
	broken  error
}

// fields are those of a request, or the places for those of a reply.
type fields map[string]any

// Dial connects to "HOST:PORT" or "unix:PATH", and says hello. The token is empty for a server that has none.
func Dial(ctx context.Context, address, token string) (*Client, error) {
	network, address := wire.Network(address)
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	c := &Client{conn: conn, in: bufio.NewReader(conn)}
	c.encoder = msgpack.NewEncoder(&c.out)
	c.encoder.SetCustomStructTag("json")
	h := &c.hello
	err = c.call(ctx, fields{"op": "hello", "token": token},
		fields{"protocol": &h.Protocol, "version": &h.Version, "scenarios": &h.Scenarios, "limits": &h.Limits})
	if err == nil && h.Protocol != protocol.Version {
		err = fmt.Errorf("the server speaks protocol %d, and this client %d", h.Protocol, protocol.Version)
	}
	if err != nil {
		_ = c.Close()
		return nil, err
	}
	return c, nil
}

// Hello returns what the server said of itself.
func (c *Client) Hello() protocol.Hello { return c.hello }

// Close hangs up, which frees the connection's batches and policies, and ends any call in progress.
func (c *Client) Close() error {
	if err := c.conn.Close(); !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

// Unload frees a name. Games that have its policy as an opponent keep it until they are configured otherwise.
func (c *Client) Unload(ctx context.Context, name string) error {
	return c.call(ctx, fields{"op": "unload", "name": name}, nil)
}

// Load makes name an agent on this connection, given the bytes of a policy file. Loading it again replaces the policy.
func (c *Client) Load(ctx context.Context, name string, policy []byte) error {
	return c.call(ctx, fields{"op": "load", "name": name, "policy": policy}, nil)
}

func (c *Client) call(ctx context.Context, request, reply fields) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.broken != nil {
		return c.broken
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	c.out.Reset()
	c.out.Write(wire.Begin(nil))
	if err := c.encoder.Encode(map[string]any(request)); err != nil {
		return err
	}
	if size := c.out.Len() - wire.HeaderSize; size > protocol.MaxRequest { // the server would hang up
		return &protocol.Error{Code: protocol.Limit, Message: fmt.Sprintf("a request of %d bytes is too long", size)}
	}

	stop := context.AfterFunc(ctx, func() { _ = c.conn.Close() })
	refusal, err := c.exchange(reply)
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		_ = c.conn.Close()
		c.broken = fmt.Errorf("the connection to the server was lost in %s: %w", request["op"], err)
		return c.broken
	}
	if refusal != nil {
		return refusal
	}
	return nil
}

func (c *Client) exchange(reply fields) (refusal *protocol.Error, err error) {
	if _, err := c.conn.Write(wire.Seal(c.out.Bytes())); err != nil {
		return nil, err
	}
	if c.frame, err = wire.ReadFrame(c.in, c.frame, protocol.MaxReply); err != nil {
		return nil, err
	}
	message, err := wire.Scan(c.frame)
	if err != nil {
		return nil, err
	}
	if err := decode(message, fields{"error": &refusal}); err != nil || refusal != nil {
		return refusal, err
	}
	return nil, decode(message, reply)
}
