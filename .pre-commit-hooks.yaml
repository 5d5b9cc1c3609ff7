- id: manual-check
  name: manual check
  description: Check every step of the worked solutions, and every note on them.
  entry: manual check
  language: python
  # A text and its notes are checked together, so the hook takes its paths from manual.toml or from `args`.
  pass_filenames: false
  files: (?i)\.(md|markdown|[rq]md|txt|tex|latex|sty|cls|html?|ipynb|docx|ya?ml|toml)$
