# make pdf html    write build/manual.pdf and build/html/index.html
# make check       the gate, on the same texts
# make test        lint, types, imports and tests
# make bench       time the commands beside their peers (docs/speed.md); with OLD, each book in SOURCES beside that commit
# make primer      list the verdicts on SOURCES that moved from commit OLD (HEAD) to NEW (the working tree)
# make lock        pin the latest release of each dependency that pyproject.toml allows
#
# SOURCES=DIR picks the texts. ARGS passes options on, as in `make pdf ARGS='--lang zh'`.

VERSION := $(shell cat .python-version)
PYTHON ?= $(if $(shell command -v python$(VERSION)),python$(VERSION),python3)
BIN := .venv/bin
INSTALLED := .venv/.installed
PLATFORMS := aarch64-apple-darwin x86_64-apple-darwin x86_64-pc-windows-msvc x86_64-manylinux_2_28

ifneq ($(SOURCES),)
  TEXTS := "$(SOURCES)" --notes sources/notes
  WHICH := the texts in $(SOURCES), annotated in place
else ifneq ($(wildcard sources/scraped/*),)
  TEXTS := sources/scraped --notes sources/notes
  WHICH := the texts in sources/scraped, annotated in place
else
  TEXTS := sources/sample sources/notes
  WHICH := the sample, then the errata from sources/notes on their own (for the full text, put the posts in sources/scraped or pass SOURCES=DIR)
endif

.PHONY: pdf html check test bench primer lock ready
.NOTPARALLEL:

pdf html: ready
	@echo "Building $(WHICH)"
	$(BIN)/manual build $(TEXTS) --to $@ --out build $(ARGS)

check: ready
	@echo "Checking $(WHICH)"
	$(BIN)/manual check $(TEXTS) --strict $(ARGS)

test: ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/pytest -q $(ARGS)

bench: ready
	$(BIN)/python -m bench "$(or $(SOURCES),sources/sample)" --notes sources/notes --old "$(OLD)" $(ARGS)

primer: ready
	@$(BIN)/python -m bench.primer "$(or $(SOURCES),sources/sample)" --old "$(or $(OLD),HEAD)" --new "$(NEW)"

lock: ready
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version $(VERSION) --all-extras --no-header --no-annotate \
		pyproject.toml --output-file requirements.lock
	@for platform in $(PLATFORMS); do echo "Looking for wheels for $$platform"; \
		MACOSX_DEPLOYMENT_TARGET=15.0 $(BIN)/uv pip install --quiet --dry-run --target .venv/none --python-platform $$platform --only-binary :all: \
		--requirement requirements.lock || exit; done

# An editable install has no bytecode, and where Python may not write any, every start would compile the package.
ready: $(INSTALLED)
	@$(BIN)/python -m compileall -q manual

$(INSTALLED): requirements.lock pyproject.toml .python-version
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14) and "Python 3.14 or later is needed: pass PYTHON=...")'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.lock
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@
