//go:build !wasm

package champion

import "embed"

//go:embed policies
var files embed.FS

const whyMissing = "no champion is shipped for it"
