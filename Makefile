# `make help` lists the targets.
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CORPUS ?= ../shared/worlds
# How far the analyzer follows a function's paths. Its own default, 225000, takes ten times as long.
ANALYSIS_NODES ?= 6000
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g -flto=auto -fstack-protector-strong -D_FORTIFY_SOURCE=2

BUILD_PACKAGES := gcc libc6-dev libtelnet-dev libjansson-dev libsqlite3-dev libsodium-dev \
    zlib1g-dev libinih-dev libutf8proc-dev libexpat1-dev libzstd-dev libmicrohttpd-dev \
    libwslay-dev libgnutls28-dev libgeos-dev libpng-dev libcurl4-gnutls-dev
TEST_PACKAGES := $(BUILD_PACKAGES) check sqlite3 curl openssl tintin++ inetutils-telnet \
    chromium fonts-dejavu-core unzip lua5.1 lua-cjson lua-expat
LINT_PACKAGES := $(BUILD_PACKAGES) check clang-format clang-tidy shellcheck lua-check
BENCH_PACKAGES := $(BUILD_PACKAGES) tinymux lua5.4 openssl chromium fonts-dejavu-core

LANGUAGE := -std=c17 -D_GNU_SOURCE -Iinclude -ffp-contract=off -pthread
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wvla $(if $(WERROR),-Werror)
SANITIZE := -Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
LIBS := -ltelnet -ljansson -lsqlite3 -lsodium -lz -linih -lutf8proc -lexpat -lzstd \
    -lmicrohttpd -lwslay -lgnutls -lpng -ldl -lm
# GEOS is loaded on demand, but ASan must meet its C++ exceptions at the start.
SANITIZED_LIBS := $(LIBS) -Wl,--no-as-needed -lgeos_c
TEST_LIBS := -lcheck_pic -lsubunit -lrt $(SANITIZED_LIBS)

VERSION := $(shell sed -n 's/.*LOAM_VERSION "\(.*\)"/\1/p' include/loam/base/version.h)
CLI_SOURCES := $(wildcard src/cli/*.c)
LIB_SOURCES := $(filter-out $(CLI_SOURCES),$(wildcard src/*/*.c))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
C_FILES := $(shell find src include tests -name node_modules -prune -o -name '*.[ch]' -print)
SCRIPTS := .ci/run $(wildcard lib/scripts/* lib/package/*.sh tests/*/*.sh)
NODE_TOOLS := tests/browser/node_modules/.installed

# Each folder of tests is one program. `make test SUITES=store` runs one.
SUITES ?= $(filter-out bench corpus support,$(sort $(notdir $(patsubst %/,%,$(dir $(wildcard tests/*/*.c)))))) \
    net-poll loamctl browser

# Packages must be in place before anything compiles, so each target installs and then recurses.
need = +@lib/scripts/need-packages $(1) && $(MAKE) $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS))
objects = $(patsubst %.c,build/$(1)/%.o,$(2))

.PHONY: all run test test-corpus test-install lint format bench install dist deb clean help

all: ## Build the optimised build/loam
	$(call need,$(BUILD_PACKAGES)) build/loam

run: all ## Build and start the stock world (ARGS="--port 4001")
	build/loam run areas $(ARGS)

test: ## Run every test that needs nothing outside the repository, under ASan and UBSan
	$(call need,$(TEST_PACKAGES)) --keep-going --output-sync $(SUITES:%=suite-%)

test-corpus: ## Run the tests on real worlds (CORPUS=DIR)
	@test -d "$(CORPUS)/open/tbamud/world" -a -d "$(CORPUS)/harbor" || { echo \
	    "make test-corpus needs harbor/ and open/tbamud/world/ in $(CORPUS). Name their folder with CORPUS=DIR." >&2; exit 1; }
	$(call need,$(TEST_PACKAGES)) suite-corpus

test-install: dist deb ## Install from the tarball and the package into a scratch folder, and play
	@lib/scripts/need-packages man-db systemd
	tests/install/run.sh

lint: ## Check layout, clang-tidy, JavaScript, Lua, shell scripts and the floor rule
	$(call need,$(LINT_PACKAGES)) --keep-going --output-sync lint-page $(patsubst %,build/tidy/%.ok,$(filter %.c,$(C_FILES)))
	@clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x $(SCRIPTS)
	luacheck --quiet --config tests/lint/luacheckrc lib/mudlet tests/mudlet
	tests/lint/floors.sh

format: ## Lay out every C file with clang-format
	@clang-format -i $(C_FILES)

bench: ## Measure speed and memory beside the floor server and TinyMUX (PARTS=realm)
	$(call need,$(BENCH_PACKAGES)) build/loam build/bench/floor build/bench/model build/bench/wilderness $(NODE_TOOLS)
	CORPUS="$(CORPUS)" tests/bench/run.sh $(PARTS)

install: all ## Install into PREFIX (/usr/local)
	@lib/package/install.sh "$(PREFIX)" "$(DESTDIR)"

dist: ## Pack the source into build/loam-VERSION.tar.gz
	@mkdir -p build && rm -f build/loam-*.tar.gz
	tar -czf build/loam-$(VERSION).tar.gz --transform 's,^,loam-$(VERSION)/,S' --owner=0 --group=0 \
	    --sort=name --exclude=node_modules src include lib areas tests docs Makefile README.md LICENSE .ci .clang-*

deb: all ## Make the Debian package build/loam_VERSION_ARCH.deb
	@lib/scripts/need-packages dpkg-dev && rm -f build/loam_*.deb
	@lib/package/deb.sh

clean: ## Remove everything that was built
	rm -rf build tests/browser/node_modules

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

build/release/src/cli/main.o build/asan/src/cli/main.o: LANGUAGE += '-DLOAM_TREE="$(CURDIR)"'

build/release/%.o: %.c
	@mkdir -p $(@D) && echo "cc $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

build/asan/%.o: %.c
	@mkdir -p $(@D) && echo "cc $< (sanitized)"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZE) -Itests/support -MMD -MP -c $< -o $@

# The loop as it is built where there is no epoll.
build/poll/%.o: %.c
	@mkdir -p $(@D) && echo "cc $< (sanitized, plain poll)"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZE) -DLOAM_PLAIN_POLL -MMD -MP -c $< -o $@

build/asan/libloam.a: $(call objects,asan,$(LIB_SOURCES))
build/asan/libsupport.a: $(call objects,asan,$(SUPPORT_SOURCES))
build/asan/%.a:
	@rm -f $@ && $(AR) rcs $@ $^

build/loam: $(call objects,release,$(CLI_SOURCES) $(LIB_SOURCES))
build/bench/wilderness: $(call objects,release,tests/bench/wilderness.c $(LIB_SOURCES))
build/loam build/bench/wilderness:
	@mkdir -p $(@D) && echo "link $@" && $(CC) $(LANGUAGE) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

POLL_OBJECTS := $(call objects,poll,$(wildcard src/net/poller.c))
build/loam-asan: $(call objects,asan,$(CLI_SOURCES)) build/asan/libloam.a
build/loam-poll: $(call objects,asan,$(CLI_SOURCES)) $(POLL_OBJECTS) build/asan/libloam.a
build/loam-asan build/loam-poll:
	@echo "link $@" && $(CC) $(LANGUAGE) $(SANITIZE) $^ $(SANITIZED_LIBS) -o $@

build/tests/%: $$(call objects,asan,$$(wildcard tests/$$*/*.c)) build/asan/libsupport.a build/asan/libloam.a
	@mkdir -p $(@D) && echo "link $@"
	@$(CC) $(LANGUAGE) $(SANITIZE) $(filter %.o,$^) $(filter %.a,$^) $(TEST_LIBS) -o $@

build/bench/model: tests/bench/model.c
	@mkdir -p $(@D) && echo "cc $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) -O2 $< -lmicrohttpd -o $@

build/bench/floor: tests/bench/floor.c
	@mkdir -p $(@D) && echo "cc $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) -O2 -flto $(filter %.c,$^) -o $@

suite-%: build/tests/%
	@LOAM_CORPUS="$(CORPUS)" $<

# The net tests again, on the other build of the loop.
build/tests/net-poll: $(call objects,asan,$(wildcard tests/net/*.c)) $(POLL_OBJECTS)

suite-loamctl: build/loam-asan
	@tests/install/loamctl.sh

# The page, in Chromium. Debian's npm conflicts with other builds of Node.js, which bring their own.
$(NODE_TOOLS): tests/browser/package.json tests/browser/package-lock.json
	@command -v npm >/dev/null || lib/scripts/need-packages nodejs npm
	@echo "Installing the browser tests' packages into tests/browser/node_modules"
	@cd tests/browser && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

suite-browser: build/loam-asan $(NODE_TOOLS)
	@node tests/browser/all.js

lint-page: $(NODE_TOOLS)
	tests/browser/node_modules/.bin/eslint --config tests/browser/eslint.config.js .
	tests/browser/node_modules/.bin/tsc --checkJs --project tests/browser

# These drive the program from outside.
suite-combat suite-mind suite-realm suite-rules suite-wilderness suite-server suite-crash suite-cli suite-corpus: build/loam-asan build/loam-poll

build/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LANGUAGE) -Itests/support \
	    -Xclang -analyzer-config -Xclang max-nodes=$(ANALYSIS_NODES) 2>$@.log && touch $@ || { cat $@.log; exit 1; }

-include $(wildcard build/*/*/*/*.d)
