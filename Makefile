GOLANGCI_VERSION := 2.12.2
GOLANGCI ?= $(shell golangci-lint version --short 2>/dev/null | grep -qx '$(GOLANGCI_VERSION)' && echo golangci-lint \
	|| echo go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION))

# The packages in which goroutines meet.
CONCURRENT := ./actors/bot/... ./render/audio ./actors/flood/... ./actors/runtime/... ./actors/monitor ./actors/client ./actors/recording \
	./content/dat ./content/pak ./content/bake ./net/udp ./net/server \
	./render/app ./render/feed ./render/loop ./render/settings ./render/upload ./render/watch ./tests/live ./tests/stress

# Builds carry their commit even where GOFLAGS says otherwise, if git can tell it.
BUILDVCS := -buildvcs=$(shell git rev-parse HEAD >/dev/null 2>&1 && echo auto || echo false)

PREFIX ?= $(HOME)/.local
FUZZTIME ?= 10s
export PREFIX DESTDIR

.PHONY: build run test race bench planted lint linter-version fuzz install dist clean

build:
	@.ci/packages run
	go build $(BUILDVCS) -o bin/acdream ./cmd/acdream

# Where there is no display, a tour takes the window's place.
run: build
	@if [ "$$(uname -s)" = Linux ] && [ -z "$$DISPLAY" ]; then \
		echo "There is no display, so here is a tour in pictures."; bin/acdream tour --out bin/tour; \
	else bin/acdream $(ARGS); fi

test:
	@.ci/packages test
	go test ./...

race:
	@.ci/packages test
	go test -race $(CONCURRENT)

# docs/performance.md has the flags that ARGS takes.
bench: build
	go run ./tests/bench -acdream bin/acdream $(ARGS)

# docs/debugging.md has the flags that ARGS takes.
planted:
	@.ci/packages run
	go run ./tests/planted $(ARGS)

lint:
	@.ci/packages run
	go vet ./...
	CGO_ENABLED=0 go build ./...
	$(GOLANGCI) run ./...

linter-version:
	@echo $(GOLANGCI_VERSION)

# FUZZ is a regular expression that picks among "package target".
fuzz:
	@.ci/fuzz '$(FUZZTIME)' '$(FUZZ)'

install: build
	@cmd/acdream/packaging/install bin/acdream

dist:
	@.ci/packages dist
	@cmd/acdream/packaging/dist $(BUILDVCS)

clean:
	rm -rf bin dist
