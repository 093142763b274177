version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions: # what they write is buffered, or goes to a terminal
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocritic:
      disabled-checks:
        - captLocal # rulebooks and papers name things with capitals
        - ifElseChain
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{allow-types-before: "*testing.T,testing.TB"}]
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unexported-return
        - name: unreachable-code
        - name: var-naming
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/skirmish/skirmish]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
