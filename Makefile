GOLANGCI_VERSION := 2.15.0
FUZZTIME ?= 30s
FUZZPKGS ?= ./...

# Another version of the linter would disagree with CI, so one on PATH is used only if it is the pinned one.
PINNED_GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
ifeq ($(shell golangci-lint version --short 2>/dev/null),$(GOLANGCI_VERSION))
GOLANGCI := $(shell command -v golangci-lint)
else
GOLANGCI := $(PINNED_GOLANGCI)
endif

.PHONY: build lint test test-all test-go fuzz

build:
	CGO_ENABLED=0 go build -trimpath -o bin/skirmish ./cmd/skirmish

lint: $(GOLANGCI)
	$(GOLANGCI) run ./...
	$(MAKE) -C env/python lint

test: test-go
	$(MAKE) -C env/python test

# Everything in test, a minute of load on the server, and the tests that need PyTorch and Ray.
test-all: test-go
	SKIRMISH_SOAK=1m go test ./env/server -count=1 -run Soak
	$(MAKE) -C env/python test-all

test-go:
	go test ./...

# go test fuzzes one target at a time.
fuzz:
	@set -e; for pkg in $$(go list $(FUZZPKGS)); do \
		for target in $$(go test -list '^Fuzz' $$pkg | grep '^Fuzz'); do \
			echo "$$pkg $$target"; \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s $$pkg; \
		done; \
	done

$(PINNED_GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)
