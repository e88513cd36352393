GOLANGCI_VERSION := v2.15.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)
NODE_MODULES := node_modules/.package-lock.json

.PHONY: help run test test-go test-browser lint format bench chromium

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

run: ## Serve scenes/ with hot reload (needs Go alone)
	go run ./tools/serve

test: test-go test-browser ## Run every test

test-go: ## Run the Go tests
	go test ./...

test-browser: $(NODE_MODULES) chromium ## Run the tests in Chromium
	npx playwright test

lint: $(GOLANGCI) $(NODE_MODULES) ## Check Go, fused arithmetic, JavaScript and its types
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./...
	go run ./tools/internal/fmacheck
	npx biome ci --error-on-warnings
	npx tsc

format: $(GOLANGCI) $(NODE_MODULES) ## Format Go and JavaScript
	$(GOLANGCI) fmt ./...
	npx biome check --write

bench: $(NODE_MODULES) chromium ## Measure Pitlane beside Babylon.js
	node tools/bench/run.js

chromium:
	@sh .ci/install-chromium

$(NODE_MODULES): package.json package-lock.json
	@command -v npm >/dev/null || { echo "Tests and checks need Node.js 20 or later, with npm." >&2; exit 1; }
	npm ci --no-audit --no-fund

$(GOLANGCI):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .tools/golangci-lint $@
