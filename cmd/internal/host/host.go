// Package host is what the programs that answer the protocol have in common: the socket server, the WebAssembly
// module and the C library.
package host

import (
	"runtime/debug"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env/protocol"
)

// Config offers every built-in agent, and any policy that a client loads.
func Config() protocol.Config {
	return protocol.Config{Agent: agents.Named, Guided: agents.Guided, Policy: agents.Decode, Version: Version()}
}

// Version is the module's version, as the go command stamped it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
