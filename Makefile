# Each target that needs yajl, zlib and zstd installs them first if they are missing.

FUZZ_SECONDS ?= 600
FUZZ := .build/fuzz
STRICT := -Xswiftc -warnings-as-errors
# Apple's systems come without libzstd.
TRAITS := $(shell [ "$$(uname)" = Linux ] && echo --enable-all-traits || echo --traits Gzip,Macros)
DEFINES := $(shell [ "$$(uname)" = Linux ] && echo LINKS_YAJL LINKS_ZSTD) LINKS_ZLIB FULL_FOUNDATION
SWIFT_FILES := Package.swift Sources Tests
# The tests use Int128 and Mutex.
TEST_SYSTEM := $(shell [ "$$(uname)" != Darwin ] || echo -Xswiftc -target -Xswiftc $$(uname -m)-apple-macosx15.0)
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
# The toolchain's own swift-syntax needs no network and no build. Set this to nothing to use the package.
STREAMDECODE_SWIFT_SYNTAX ?= $(shell swiftc -print-target-info | sed -n 's|.*"runtimeResourcePath": "\(.*\)".*|\1/host|p')
export STREAMDECODE_SWIFT_SYNTAX

.PHONY: bench test test-without-yajl structure streambench examples docs lint format typecheck traits sanitize fuzz cluster libraries

# Pass options with ARGS, as in: make bench ARGS='--all --runs 31'
bench: streambench
	.build/release/streambench compare $(ARGS)
	$(if $(ARGS),,@echo && .build/release/streambench compare --encode)

test: libraries
	swift test $(TRAITS) $(STRICT) $(TEST_SYSTEM)
	.ci/macro

test-without-yajl:
	.ci/release-tests

structure: libraries
	.ci/structure

# Without the variable SwiftPM lists the traits in a new order, and so builds everything again.
streambench: libraries
	SWIFT_DETERMINISTIC_HASHING=1 swift build $(TRAITS) -c release --product streambench

examples: libraries
	.ci/examples

docs: typecheck
	.ci/reference

# Type-checks the library with the define of each trait alone.
traits: libraries
	for define in $(DEFINES); do \
		.ci/with-includes swiftc -typecheck -wmo -swift-version 6 -parse-as-library -module-name StreamDecode -warnings-as-errors \
			-enable-upcoming-feature MemberImportVisibility -D $$define $$(find Sources/StreamDecode -name '*.swift') || exit 1; \
	done

lint:
	swift format lint --strict --recursive $(SWIFT_FILES)

format:
	swift format --in-place --recursive $(SWIFT_FILES)

# The second command shows that streambench does not need the trait Macros.
typecheck: libraries
	swift build $(TRAITS) $(STRICT)
	.ci/with-includes swiftc -typecheck -wmo -swift-version 6 -warnings-as-errors $(addprefix -D ,$(DEFINES)) \
		-I "$$(swift build --show-bin-path)/Modules" $$(find Sources/streambench -name '*.swift')

# Sanitized frames are too large for 512 levels on the usual stack, and XCTest's empty run leaks.
sanitize: libraries
	ulimit -s 65000 && LSAN_OPTIONS=suppressions=$(CURDIR)/.ci/known-leaks \
		swift test $(TRAITS) --disable-xctest --sanitize address --scratch-path .build/asan
	ulimit -s 65000 && swift test $(TRAITS) --disable-xctest --sanitize thread --scratch-path .build/tsan

fuzz: libraries
	mkdir -p $(FUZZ)/corpus
	cd $(FUZZ) && ../../.ci/with-includes swiftc -O -g -wmo -swift-version 6 -parse-as-library -assert-config Debug -sanitize=fuzzer,address \
		-D FUZZING -D LINKS_YAJL -D LINKS_ZLIB -D LINKS_ZSTD -D FULL_FOUNDATION -module-name Fuzzer -o fuzzer \
		$$(find ../../Sources/StreamDecode -name '*.swift') ../../Tests/StreamDecodeTests/Fuzzing/FuzzTarget.swift
	$(FUZZ)/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=400 -timeout=20 -artifact_prefix=$(FUZZ)/ \
		$(FUZZ)/corpus Fixtures/fuzz

cluster: libraries
	.ci/cluster

libraries:
	@if [ "$$(uname)" != Linux ] || { pkg-config --exists yajl zlib libzstd && command -v zstd; } >/dev/null 2>&1; then :; \
	elif command -v apt-get >/dev/null; then \
		$(SUDO) apt-get update -qq && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq libyajl-dev zlib1g-dev libzstd-dev zstd pkg-config; \
	else echo "Install the development packages of yajl, zlib and zstd (yajl-devel, zlib-devel and libzstd-devel on Fedora), zstd and pkg-config." >&2; exit 1; fi
