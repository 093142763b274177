// Skirmish plays, serves and trains agents on tabletop wargame scenarios. See docs/cli.md.
package main

import "github.com/skirmish/skirmish/cmd/cli"

func main() { cli.Main() }
