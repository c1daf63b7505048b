GOLANGCI_VERSION := 2.15.0
GOLANGCI := $(shell golangci-lint version --short 2>/dev/null | grep -qx '$(GOLANGCI_VERSION)' && echo golangci-lint \
	|| echo go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION))

# The packages in which goroutines meet.
CONCURRENT := ./actors/host ./actors/client ./actors/journal ./content/dat ./content/pak ./content/bake ./net/udp ./render/feed ./tests/live

.PHONY: build run test race lint clean

build:
	@.ci/packages run
	go build -o bin/acdream ./cmd/acdream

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

lint:
	@.ci/packages run
	go vet ./...
	CGO_ENABLED=0 go build ./...
	$(GOLANGCI) run ./...

clean:
	rm -rf bin dist
