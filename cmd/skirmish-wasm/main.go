//go:build wasip1

// Command skirmish-wasm is the engine as a WebAssembly module, which `make wasm` builds. Its exports are private to
// js/skirmish.js, and docs/embedding.md describes what that offers.
//
// It is a WASI reactor rather than a GOOS=js program, whose loader would put process, fs and Go among a page's globals.
package main

import (
	"unsafe"

	"github.com/skirmish/skirmish/cmd/internal/host"
)

var (
	sessions = host.NewSessions(host.Config())
	session  = sessions.Open()
	// message is the request until it is answered, and then the reply. Holding it here keeps it from the collector.
	message []byte
)

// prepare makes room for a request.
//
//go:wasmexport prepare
func prepare(size uint32) { message = make([]byte, size) }

// answer replaces the request by its reply, and returns the size of that.
//
//go:wasmexport answer
func answer() uint32 {
	message = sessions.Call(session, message)
	return uint32(len(message))
}

//go:wasmexport address
func address() *byte { return unsafe.SliceData(message) }

func main() {}
