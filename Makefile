GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)
NODE_MODULES := node_modules/.package-lock.json

# Set here so that only the command line overrides them: shells export variables with these names.
ADDR :=
DIST := dist
VERSION :=
TARGET :=
FUZZTIME := 5m

.PHONY: help run test shared-packages test-go test-browser test-race fuzz lint format dist bench screenshots chromium firefox xvfb

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile
	@printf '\nExamples:\n  make run ADDR=localhost:3000\n  make dist VERSION=1.2.3 TARGET=darwin/arm64\n'

run: ## Serve scenes/ with hot reload (needs Go alone; takes ADDR=host:port)
	go run ./tools/serve$(if $(ADDR), --addr $(ADDR))

# Side by side, each half uses the cores while the other links or waits. Only one at a time may install or
# compile what both need.
test: $(NODE_MODULES) xvfb chromium firefox shared-packages ## Run every test
	@$(MAKE) --no-print-directory --jobs 2 test-go test-browser

# Compiling is half of a cold run. It takes less with no debug tables, one thread for each package, and no collections
# below 1 GiB. Inlining has to stay on, since the tests count allocations.
test-go test-browser shared-packages: export GOFLAGS := $(shell go env GOFLAGS) "-gcflags=all=-dwarf=false -c=1" \
	"-toolexec=env GOGC=off GOMEMLIMIT=1GiB GOMAXPROCS=1"
test-go test-browser: export GOGC := 400

shared-packages:
	go build ./tools/cli

# The tests leave each GLB that they export in the folder. Its name is new each time, so Go runs those tests again.
# Lint runs all of vet, so the part that go test would run, over the whole standard library too, is left to it.
test-go: $(NODE_MODULES) xvfb ## Run the Go tests, and the Khronos validator on the models that they export
	dir=$$(mktemp -d) && trap 'rm -rf "$$dir"' EXIT && \
	PITLANE_GLB_DIR="$$dir" go test -vet=off ./... && node web/tests/support/validate-glb.js "$$dir"

# Some of them run make, which must not take this one's flags.
test-browser: $(NODE_MODULES) xvfb chromium firefox ## Run the tests in Chromium, and one in Firefox
	MAKEFLAGS= npx playwright test

test-race: $(NODE_MODULES) xvfb ## Run the Go tests under the race detector (slow; needs a C compiler)
	go test -race -vet=off -timeout 30m ./...

fuzz: ## Fuzz each parser in turn (takes FUZZTIME, for each)
	for target in components:Scene components:Patch components:Snapshot components:Recording engine/model:Model engine/asset:GLTF \
		engine/internal/jsontree:Parse engine/internal/document:Reload engine/internal/document:Edit; do \
		go test ./$${target%:*} -run '^$$' -fuzz "^Fuzz$${target#*:}\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 0 || exit; \
	done

lint: $(GOLANGCI) $(NODE_MODULES) ## Check Go, fused arithmetic, JavaScript and its types
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./...
	go run ./tools/internal/fmacheck
	npx biome ci --error-on-warnings
	npx tsc

format: $(GOLANGCI) $(NODE_MODULES) ## Format Go and JavaScript
	$(GOLANGCI) fmt ./...
	npx biome check --write

dist: ## Write a self-contained binary and the npm package to dist/ (takes VERSION, TARGET=os/arch, DIST)
	go run ./tools/internal/dist -o "$(DIST)" -version "$(VERSION)" -target "$(TARGET)"

bench: $(NODE_MODULES) chromium ## Measure speed and size beside other engines
	node tools/bench/run.js

screenshots: $(NODE_MODULES) chromium ## Take the pictures in the README and the gallery again
	node tools/screenshots/run.js

chromium:
	@sh .ci/install-chromium

firefox:
	@sh .ci/install-firefox

xvfb:
	@sh .ci/install-xvfb

$(NODE_MODULES): package.json package-lock.json
	@command -v npm >/dev/null || { echo "Tests and checks need Node.js 20 or later, with npm." >&2; exit 1; }
	npm ci --no-audit --no-fund

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .tools/golangci-lint $@
