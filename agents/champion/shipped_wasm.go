package champion

// A page should download only the policy that it plays.
const whyMissing = "the WebAssembly build holds none (pass its policy file to load)"
