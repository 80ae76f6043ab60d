# Static and stripped: a dynamically linked binary starts more slowly.
COMMIT ?= $(shell git describe --always --dirty --exclude '*' 2>/dev/null)
GO_BUILD_FLAGS = -trimpath -ldflags='-s -w -X main.commit=$(COMMIT)'

.PHONY: build install test race test-windows lint self-check fuzz bench dist plugin-check demo demo-svg e2e

build:
	CGO_ENABLED=0 go build $(GO_BUILD_FLAGS) -o bin/ ./cmd/aireadme

install:
	CGO_ENABLED=0 go install $(GO_BUILD_FLAGS) ./cmd/aireadme

test:
	go test ./...

# The packages' tests under the race detector, and the stories through a program that has it. Needs a C compiler.
# The command's other tests measure the program's size and memory, which the detector multiplies.
race:
	CGO_ENABLED=1 go test -race -short $$(go list ./... | grep -v /cmd/aireadme)
	CGO_ENABLED=1 AIREADME_TEST_RACE=1 go test -race -run '^TestScripts$$' ./cmd/aireadme

# The same tests as Windows programs. Needs Debian's wine, wine64 and binutils-mingw-w64-x86-64.
test-windows:
	tools/wine/test

# The linter's cache holds absolute paths, so a second checkout must not share it.
lint:
	GOLANGCI_LINT_CACHE='$(CURDIR)/.cache/golangci-lint' golangci-lint run
	go vet -tags e2e ./...
	GOOS=windows go vet ./...
	GOOS=darwin go vet ./...

self-check: build
	bin/aireadme check --strict

# A count, so that a slow machine tests as much as a fast one. Or a time, such as 1m.
FUZZTIME ?= 10000x
fuzz:
	@git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's|/[^/]*:func ([A-Za-z0-9_]+).*| \1|' | \
	while read -r dir name; do \
		go test "./$$dir" -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s || exit 1; \
	done

# Needs python3, node and time(1).
bench:
	go run ./bench

# Archives, npm packages and wheels for every platform, in dist/. Nothing is published.
# With TAG=v1.2.0 it fails unless that is the version. With NATIVE=1 it builds for this machine alone.
dist:
	rm -rf dist
	go run ./tools/dist -tag '$(TAG)' $(if $(NATIVE),-native)

# Validates, type-checks, lints and tests the plugins for Claude Code and OpenCode. Needs Node.js.
plugin-check:
	tools/plugin/check

demo: build
	@go run ./examples/demo

demo-svg: build
	go run ./examples/demo -svg docs/demo.svg

# Drives the real hosts, and installs them first. Needs Node.js.
# One scenario or host: make e2e RUN=Conformance/hold/codex
e2e:
	e2e/install-hosts
	go test -tags e2e -count=1 -timeout 30m -parallel 4 -run '$(RUN)' ./e2e/...
	go test -tags e2e -count=1 -run '^TestReal' ./internal/shell
