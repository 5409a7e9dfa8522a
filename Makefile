ANSWERTABLE := go tool answertable

# The linter stays out of go.mod, which reaches every user's module graph.
LINT_VERSION := v2.15.0
LINT := .bin/$(LINT_VERSION)/golangci-lint

.PHONY: generate check diff test lint bench install help

generate: ## Regenerate every table (the default)
	$(ANSWERTABLE) ./...

check: ## Fail if a generated file is out of date
	@$(ANSWERTABLE) check ./...

diff: ## List the answers changed since HEAD, or since OLD=revision
	@$(ANSWERTABLE) --version > /dev/null # go tool also exits 1 if it cannot build the command
	@$(ANSWERTABLE) diff $(OLD) ./... || [ $$? -eq 1 ]

# The tests build with -trimpath too, so the standard library is compiled once.
test: ## Run the tests; FULL=1 adds the slow ones, as CI does
	go test -trimpath -timeout 30m ./...

lint: $(LINT) ## Run the linter, on tests too
	$(LINT) run

bench: ## Measure each target against its baseline, or only those in ONLY=group
	go run ./gen/bench $(ONLY)

# osusergo keeps out cgo, which kong would bring in through os/user.
install: ## Install the answertable command
	go install -tags osusergo ./gen/cmd/answertable

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "%-9s %s\n", $$1, $$2 }' Makefile

$(LINT):
	GOBIN="$(CURDIR)/$(dir $@)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
