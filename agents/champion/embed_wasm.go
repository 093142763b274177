package champion

import "embed"

// A page should download only the policy that it plays.
var files embed.FS

const whyMissing = "the WebAssembly build holds none (pass its policy file to load)"
