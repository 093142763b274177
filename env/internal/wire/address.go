package wire

import "strings"

// Network splits an address as users write it, "HOST:PORT" or "unix:PATH", into the two strings that package net takes.
func Network(address string) (network, rest string) {
	if path, ok := strings.CutPrefix(address, "unix:"); ok {
		return "unix", path
	}
	return "tcp", address
}
