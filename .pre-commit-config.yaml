# The tools come from .venv, so their versions are those of requirements-dev.txt. scripts/test makes it.
repos:
  - repo: local
    hooks:
      - {id: ruff, name: ruff, entry: .venv/bin/ruff check --fix --force-exclude, language: system, types: [python]}
      - {id: format, name: ruff format, entry: .venv/bin/ruff format --force-exclude, language: system, types: [python]}
      - {id: djlint, name: djlint, entry: .venv/bin/djlint --lint, language: system, files: ^templates/.*\.html$}
      - {id: mypy, name: mypy, entry: .venv/bin/mypy, language: system, types: [python], pass_filenames: false}
      - {id: layers, name: import-linter, entry: .venv/bin/lint-imports, language: system, types: [python], pass_filenames: false}
