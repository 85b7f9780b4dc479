# The main module, and the two that keep avo and fasthttp out of it.
MODULES := . codec/asm codec/bench
FUZZTIME ?= 30s

.PHONY: generate test lint bench fuzz

generate:
	go generate ./...
	go generate -C codec/bench

test:
	go test ./...

lint:
	for module in $(MODULES); do (cd $$module && go vet ./... && golangci-lint run ./...) || exit 1; done
	go vet -tags purego ./...
	golangci-lint run --build-tags purego ./codec/...

bench:
	go run -C codec/bench .

fuzz:
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzKernels ./codec
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzStreams ./codec
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzRead ./spec
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzRead ./spec/abnf
	go test -run '^$$' -fuzztime $(FUZZTIME) -fuzz FuzzObserve ./spec/audit
