# Each target sets up .venv first, so it works in a fresh clone.
PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
READY := .venv/ready
NEWEST_GIT = $(shell test -x .tools/git/bin/git && echo 'GRAPHKEEP_TEST_GIT="$(CURDIR)/.tools/git/bin"')

REPO ?= .
Q ?= what happens when a file kills the parsing worker?
# Passed through the environment, so that neither make nor the shell reads the question.
export ASK_QUESTION := $(value Q)
unexport Q

.PHONY: ask lint lint-debt lint-page page fuzz soak accuracy bench bench-context bench-debt bench-page bench-neo4j
.PHONY: test test-slow test-agents test-lsp test-neo4j test-page test-wheel test-installs

ask: $(READY)
	@$(BIN)/graphkeep ask --root "$(REPO:~/%=$(HOME)/%)" -- "$$ASK_QUESTION"

test: $(READY)
	$(BIN)/pytest -n auto -m "not slow and not real_agent and not real_server"

test-slow: $(READY) .tools/git/ready
	$(NEWEST_GIT) $(BIN)/pytest -n auto -m slow

test-agents: $(READY) .tools/ready
	GRAPHKEEP_TEST_AGENTS="$(CURDIR)/.tools/node_modules/.bin" $(BIN)/pytest -n auto -m real_agent

test-lsp: $(READY) .tools/servers/ready
	GRAPHKEEP_TEST_SERVERS="$(CURDIR)/.tools/servers/bin" $(BIN)/pytest -n auto tests/lsp/test_real_servers.py

test-wheel: .venv/installers-ready
	$(BIN)/pytest -n auto tests/installs -k "wheel and not pipx and not uv"

test-installs: .venv/installers-ready
	$(BIN)/pytest -n auto tests/installs

# Tighten the limits when the graph gets better.
SDISTS := .tools/sdists
SCORE_TRACED = $(BIN)/python benchmarks/oracles/score_traced.py benchmarks/oracles/$(1).traced.tsv.gz $(SDISTS)/$(1) --least
accuracy: $(READY) $(patsubst %,$(SDISTS)/%.ready,flask-3.1.2 sqlparse-0.5.3 todoman-4.5.0 django_helpdesk-1.7.0)
	$(BIN)/graphkeep export --root $(SDISTS)/flask-3.1.2 > $(SDISTS)/flask.json
	$(BIN)/python benchmarks/oracles/score.py benchmarks/oracles/flask-3.1.2.tsv.gz $(SDISTS)/flask.json \
		--show 20 --most-wrong 5 --most-missed 10
	$(call SCORE_TRACED,sqlparse-0.5.3) production_linked=0.93 test_recall=0.97 test_precision=0.43
	$(call SCORE_TRACED,todoman-4.5.0) production_linked=0.9 test_recall=0.95 test_precision=0.48
	$(call SCORE_TRACED,django_helpdesk-1.7.0) production_linked=0.91 test_recall=0.87 test_precision=0.44

bench: $(READY)
	$(BIN)/python benchmarks/speed.py

bench-context: $(READY)
	PYTHONPATH=benchmarks $(BIN)/python -m context.score benchmarks/context/sets/$(or $(SET),aside).json \
		--clones "$(or $(CLONES:~/%=$(HOME)/%),.tools/clones)" --tool $(or $(TOOL),graphkeep)

bench-debt: $(READY) .tools/debt/ready
	PYTHONPATH=benchmarks $(BIN)/python -m debt.score --peers .tools/debt \
		--clones "$(or $(CLONES:~/%=$(HOME)/%),.tools/clones)"

fuzz: $(READY)
	GRAPHKEEP_FUZZ="$(or $(TIMES),100) $(or $(SEED),1)" $(BIN)/pytest tests/core/test_parser_properties.py

soak: $(READY)
	PYTHONPATH=tests:tests/support $(BIN)/python -m soak $(or $(EDITS),2000) $(or $(SEED),1)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-debt: $(READY)
	$(BIN)/graphkeep check --fail-on info

page: page/node_modules/.package-lock.json
	npm --prefix page run --silent build

lint-page: page/node_modules/.package-lock.json
	npm --prefix page run --silent check

test-page: .venv/browser-ready
	$(BIN)/pytest tests/browser

bench-page: .venv/browser-ready
	$(BIN)/python benchmarks/first_view.py

# The tests fetch Neo4j themselves, while they do what needs none.
test-neo4j: $(READY)
	$(BIN)/pytest tests/on_neo4j

bench-neo4j: $(READY) .tools/neo4j/ready
	NEO4J_HOME="$(CURDIR)/.tools/neo4j" $(BIN)/python benchmarks/shared_server.py

# The stem is NAME-VERSION.
$(SDISTS)/%.ready: | $(READY)
	$(BIN)/python -m pip download --quiet --disable-pip-version-check --no-deps --dest $(@D) \
		--no-binary $(firstword $(subst -, ,$*)) $(subst -,==,$*)
	tar -xzf $(@D)/$*.tar.gz -C $(@D)
	git init --quiet $(@D)/$*
	@touch $@

.tools/debt/ready:
	npm install --prefix $(@D) --no-audit --no-fund --loglevel=error \
	  fallow@3.3.0 knip@6.56.0 jscpd@5.4.3 typescript@7.1.2 @types/node@26.6.12
	$(PYTHON) -m venv $(@D)/skylos
	$(@D)/skylos/bin/python -m pip install --quiet --disable-pip-version-check skylos==5.1.2
	@touch $@

.tools/neo4j/ready: tests/on_neo4j/pom.xml
	rm -rf .tools/neo4j
	mvn --batch-mode --quiet --file $< -Dmaven.artifact.threads=16 \
		dependency:copy-dependencies -DoutputDirectory="$(CURDIR)/.tools/neo4j/lib"
	@touch $@

page/node_modules/.package-lock.json: page/package-lock.json
	npm --prefix page ci --no-audit --no-fund --ignore-scripts --loglevel=error

# An extra of pyproject.toml.
.venv/%-ready: $(READY)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

# Reftable needs git 2.45. Without micromamba, its tests take the git on the PATH, and are skipped if that is older.
.tools/git/ready:
	if command -v micromamba >/dev/null; \
	then micromamba create --quiet --yes --prefix "$(CURDIR)/$(@D)" --channel conda-forge git=2.56; fi
	@mkdir -p $(@D) && touch $@

# This one is built with profile-guided optimisation, and runs the tests in a sixth less time than pyenv's.
.tools/python/ready:
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(@D)" --channel conda-forge python=3.11
	@touch $@

# Compiling gopls takes over a minute, so a built one is preferred.
.tools/servers/ready:
	if command -v micromamba >/dev/null; \
	then micromamba create --quiet --yes --no-deps --prefix "$(CURDIR)/$(@D)" --channel conda-forge gopls=0.20.0; \
	else GOBIN="$(CURDIR)/$(@D)/bin" go install golang.org/x/tools/gopls@v0.20.0; fi
	npm install --global --prefix $(@D) --no-audit --no-fund --ignore-scripts --loglevel=error \
	  pyright@1.1.414 typescript-language-server@5.3.0 typescript@5.9.3
	@touch $@

.tools/ready: tests/agent-versions.txt
	npm install --prefix .tools --no-audit --no-fund --no-package-lock --loglevel=error $$(grep -v hermes $<)
	$(PYTHON) -m venv .tools/hermes
	.tools/hermes/bin/python -m pip install --quiet --disable-pip-version-check "$$(grep hermes $<)"
	ln -sf ../../hermes/bin/hermes .tools/node_modules/.bin/hermes
	@touch $@
