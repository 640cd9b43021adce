# Each target makes its own virtual environment, and needs only Python 3.11 or later.
# The exceptions are lint-web and format-web, for the scripts and styles, which need npm.
PYTHON ?= python3
EXTRAS ?= test
BIOME = npx --yes @biomejs/biome@2.6.12

.PHONY: demo site test quick golden lint lint-web format-web bench

demo: .venv-demo/ready
	.venv-demo/bin/tracer trace --example spam
	.venv-demo/bin/tracer trace --example spam -o demo.html

site: .venv-demo/ready
	.venv-demo/bin/tracer build -o site --playground

test: .venv-test/ready
	.venv-test/bin/python -m pytest --numprocesses auto

quick: .venv-test/ready
	.venv-test/bin/python -m pytest --numprocesses auto --quiet -m "not slow"

golden: .venv-test/ready
	TRACER_ACCEPT=1 .venv-test/bin/python -m pytest --quiet tests/golden

lint: .venv-lint/ready
	.venv-lint/bin/ruff check .
	.venv-lint/bin/ruff format --check .
	.venv-lint/bin/mypy
	.venv-lint/bin/lint-imports

lint-web:
	$(BIOME) ci --error-on-warnings

format-web:
	$(BIOME) format --write

bench: .venv-bench/ready
	.venv-bench/bin/python benchmarks/run.py

.venv-test/ready: WANTED = [$(EXTRAS)]
.venv-lint/ready: WANTED = [lint]
.venv-bench/ready: WANTED = [bench]
.venv-%/ready: pyproject.toml
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --editable ".$(WANTED)"
	touch $@
