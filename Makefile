# The main module, and the two that keep avo and fasthttp out of it.
MODULES := . codec/internal/asm internal/bench
VERSION = $(shell git describe --tags --always --dirty)
FUZZTIME ?= 30s
FUZZ = go test -run '^$$' -fuzztime $(FUZZTIME) -fuzzminimizetime 1s -fuzz

.PHONY: generate test lint bench fuzz dist

generate:
	go generate ./...
	go generate -C internal/bench

test:
	go run ./internal/testenv/gotest $(TESTFLAGS) ./...

lint:
	for module in $(MODULES); do (cd $$module && go vet ./... && golangci-lint run ./...) || exit 1; done
	go vet -tags purego ./...
	golangci-lint run --build-tags purego ./codec/...
	GOARCH=arm64 go vet ./...
	GOARCH=arm64 golangci-lint run ./codec/...
	GOOS=windows go vet -tags wine ./...
	GOOS=windows golangci-lint run --build-tags wine ./...

bench:
	go run -C internal/bench .

fuzz:
	$(FUZZ) FuzzKernels ./codec
	$(FUZZ) FuzzStreams ./codec
	$(FUZZ) FuzzRead ./spec
	$(FUZZ) FuzzRead ./spec/abnf
	$(FUZZ) FuzzMatch ./spec/abnf
	$(FUZZ) FuzzObserve ./spec/audit
	$(FUZZ) FuzzRead ./internal/source
	$(FUZZ) FuzzQuery .
	$(FUZZ) FuzzDecodeFilePath .
	$(FUZZ) FuzzDisplay .

# A snapshot needs no tag and no remote, and publishes nothing. Without GOROOT,
# a go-licenses that was built elsewhere takes every package for one of Go's own.
dist:
	GOROOT="$$(go env GOROOT)" go-licenses save ./gen/cmd/percent --ignore "$$(go list -m)" --save_path .notices --force
	mkdir .notices/go
	cp "$$(go env GOROOT)/LICENSE" "$$(go env GOROOT)/PATENTS" .notices/go
	VERSION=$(VERSION) goreleaser release --snapshot --clean
	rm -rf .notices
