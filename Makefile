GOLANGCI_VERSION := 2.12.2
APIDIFF_VERSION := v0.0.0-20261211212107-2c960c75c82f
FUZZTIME ?= 30s
FUZZPKGS ?= ./...
JSTESTS ?= $(shell find cmd -name node_modules -prune -o -name '*.test.js' -print | sort)

# Another version of the linter would disagree with CI, so one on PATH is used only if it is the pinned one.
PINNED_GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/bin/golangci-lint
ifeq ($(shell golangci-lint version --short 2>/dev/null),$(GOLANGCI_VERSION))
GOLANGCI := $(shell command -v golangci-lint)
else
GOLANGCI := $(PINNED_GOLANGCI)
endif

# Its usual cache is shared by all checkouts, and gives one the findings of another without their nolint comments.
export GOLANGCI_LINT_CACHE := $(abspath .tools/lint-cache)

APIDIFF := .tools/apidiff-$(APIDIFF_VERSION)/apidiff

# For a binary that is never run, this compiles and links in less time.
UNOPTIMISED := -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w'

# These builds share no compiled package with any other, and go faster without the debugging data that -w drops anyway.
EMBEDDED := -trimpath -buildmode=c-shared -gcflags=all=-dwarf=false

# The library records its own name, so that a program finds it wherever it is installed.
SYSTEM := $(shell go env GOOS)
ifeq ($(SYSTEM),windows)
LIBRARY := skirmish.dll
else ifeq ($(SYSTEM),darwin)
LIBRARY := libskirmish.dylib
NAMING := -extldflags=-Wl,-install_name,@rpath/$(LIBRARY)
else
LIBRARY := libskirmish.so
NAMING := -extldflags=-Wl,-soname,$(LIBRARY)
endif
COMPILE_C = $(CC) -std=c11 -O1 -Wall -Wextra -Wpedantic -Werror -Ibin/lib
LINK_C = -Lbin/lib -lskirmish -Wl,-rpath,'$(abspath bin/lib)' -pthread -lm

.PHONY: build wasm lib notices lint lint-js node-tools chromium fuzz bench bench-page baseline table-pictures release apidiff
.PHONY: test test-all test-go test-python test-heavy test-js test-lib test-export test-example test-portable

build:
	CGO_ENABLED=0 go build -trimpath -o bin/skirmish ./cmd/skirmish

wasm:
	GOOS=wasip1 GOARCH=wasm go build $(EMBEDDED) -ldflags='-s -w' -o bin/wasm/skirmish.wasm ./cmd/skirmish-wasm
	cp cmd/skirmish-wasm/js/* LICENSE bin/wasm

# The header that cgo writes is replaced by one meant for people.
lib:
	@command -v $(firstword $(shell go env CC)) >/dev/null || { echo "the C library needs a C compiler" >&2; exit 1; }
	CGO_ENABLED=1 go build $(EMBEDDED) -ldflags='-s -w $(NAMING)' -o bin/lib/$(LIBRARY) ./cmd/libskirmish
	rm -f bin/lib/*.h
	cp cmd/libskirmish/skirmish.h LICENSE bin/lib

# The licences that must go with either of those.
notices:
	go run ./cmd/internal/release -out bin -notices ./cmd/internal/host

lint: $(GOLANGCI) lint-js
	$(GOLANGCI) run ./...
	cd docs/examples/shrine && $(abspath $(GOLANGCI)) run ./...
	$(MAKE) -C env/python lint

lint-js: node-tools
	cmd/node_modules/.bin/eslint --max-warnings 0 --config cmd/eslint.config.js cmd docs/examples
	cd cmd && node_modules/.bin/tsc

# The lock is compared by content, since a checkout gives it a new date.
node-tools:
	@command -v npm >/dev/null || { echo "the JavaScript checks need Node.js 20.19 or later, with npm" >&2; exit 1; }
	@cd cmd || exit; cmp -s package-lock.json node_modules/.installed || { npm ci && cp package-lock.json node_modules/.installed; }

chromium:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || { \
		echo "the browser tests need chromium on PATH, or the path of Chromium or Chrome in CHROMIUM (make test-go needs only Go)" >&2; exit 1; }

# Needs Go, Python 3.11, Node.js 20.19, a C compiler and Chromium. Each part can be run alone.
test: chromium node-tools test-go test-python test-js test-lib test-export test-example

# Everything in test, a minute of load on the server, and the tests that need PyTorch and Ray.
test-all: test test-heavy

test-heavy:
	SKIRMISH_SOAK=1m go test ./env/server -count=1 -run Soak
	$(MAKE) -C env/python test-heavy

test-go:
	go test ./...

test-python:
	$(MAKE) -C env/python test

test-js: chromium build wasm node-tools
	node --test --test-reporter=spec $(JSTESTS)

# The library's tests, and then the C program in docs/embedding.md.
test-lib: lib
	$(COMPILE_C) -o bin/lib-test cmd/libskirmish/test/*.c $(LINK_C)
	bin/lib-test env/testdata
	sed -n '/^```c$$/,/^```$$/{/^```/!p;}' docs/embedding.md | $(COMPILE_C) -o bin/lib-example -x c - $(LINK_C)
	bin/lib-example > bin/lib-example.txt
	grep '"winners"' bin/lib-example.txt

# The champions as ONNX, in onnxruntime and onnxruntime-web.
test-export: node-tools
	$(MAKE) -C env/python $@

test-example: chromium node-tools
	.ci/example

table-pictures: chromium build node-tools
	node cmd/cli/internal/tabletop/test/picture.js

# The same games on other processors, and the command on other systems.
test-portable: export CGO_ENABLED := 0
test-portable:
	@command -v qemu-aarch64 >/dev/null || { echo "test-portable needs qemu-aarch64, from the package qemu-user" >&2; exit 1; }
	GOARCH=arm64 go test -vet=asmdecl -exec qemu-aarch64 ./agents/kernel
	GOARCH=arm64 go test -vet=off -exec qemu-aarch64 ./env -run '^TestGolden$$'
	GOAMD64=v3 go test -vet=off ./env -run '^TestGolden$$'
	GOOS=darwin GOARCH=arm64 go build -o /dev/null $(UNOPTIMISED) ./cmd/skirmish
	GOOS=windows GOARCH=amd64 go build -o /dev/null $(UNOPTIMISED) ./cmd/skirmish

# docs/speed.md says what these two measure and write. ROWS picks some of the rows.
bench bench-page:
	$(MAKE) -C env/python $@

# One of the learners in docs/gauntlet.md: LEARNER is mlp, entity or maskable_ppo.
LEARNER ?= entity
SEED ?= 1
BASELINE = runs/baseline-$(LEARNER)-$(SEED)
baseline: build
ifeq ($(LEARNER),maskable_ppo)
	$(MAKE) -C env/python maskable-ppo ARGS='--random-forces --opponent scripted --steps 1000000 --games 2 --seed $(SEED) --out $(abspath $(BASELINE))'
else
	bin/skirmish train ratrace --set random_forces=true --set 'training={network: $(LEARNER), final_games: 2}' \
		--steps 1e6 --seed $(SEED) --workers 1 --out $(BASELINE)
endif
	bin/skirmish gauntlet $(BASELINE)

# docs/releasing.md describes these two. PLATFORMS picks some of the archives.
release:
	go run ./cmd/internal/release -out dist $(PLATFORMS)

apidiff: $(APIDIFF)
	@.ci/apidiff '$(abspath $(APIDIFF))' '$(BASE)'

$(APIDIFF):
	GOBIN='$(abspath $(@D))' go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

# go test fuzzes one target at a time.
fuzz:
	@set -e; for pkg in $$(go list $(FUZZPKGS)); do \
		for target in $$(go test -list '^Fuzz' $$pkg | grep '^Fuzz'); do \
			echo "$$pkg $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s $$pkg; \
		done; \
	done

# conda-forge's build arrives in seconds, where compiling takes minutes.
$(PINNED_GOLANGCI):
	{ command -v micromamba && micromamba create -qy -p $(abspath $(@D)/..) -c conda-forge golangci-lint=$(GOLANGCI_VERSION); } >/dev/null || \
		GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)
