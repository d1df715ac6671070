# No two files have the same size, and no two extensions the same number of files or lines.
version: 1
defaults:
  build: tree
  selectors: [TODO, .py, "*.md", README.md, $(=noun)]
  files:
    README.md: "# $(phrase|title)\n$(sentence*1..3)\nSee [the guide](docs/guide.md) about the $(=noun).\n"
    package.json: |
      {
        "name": "$(noun)",
        "version": "$(1..9).$(1..9).$(1..9)",
        "license": "MIT",
        "scripts": { "test": "node index.js" },
        "dependencies": { "express": "^4.$(10..18).0", "lodash": "^4.$(10..17).0" }
      }
    index.js: "// TODO: $(verb) the $(phrase)\n$(script-line*2..12)\n"
    main.py: "import os\n$(python-line*3..14)\n"
    docs/guide.md: "# Guide\n$(sentence*2..14)\n## $(phrase|title)\n$(sentence)\n"
    docs/$(noun).md: "# $(phrase|title)\n$(sentence*1..16)\nSee [$(noun)]($(url)).\n"
    src/$(noun).py: "# TODO: $(verb) the $(phrase)\n$(python-line*1..20)\n"
    src/$(verb).py: "$(python-line*1..9)\n# FIXME: $(verb) the $(phrase)\n$(python-line*1..9)\n"
    src/lib/$(noun).py: "$(python-line*1..30)\n"
    src/lib/$(noun).js: "$(script-line*1..30)\n"
    src/$(verb).js: "$(script-line*1..20)\n"
    web/$(noun).js: "$(script-line*1..6)\n"
    tests/test_$(noun).py: "$(python-line*1..5)\n"
    notes/$(noun).txt: "$(sentence*1..20)\nWrite to $(email)\n"
    $(noun).txt: "$(phrase*1..4)\n"
plain:
  project: {}
  # The two copies are of middling size, away from both ends of a ranking.
  with-copies:
    files:
      data/$(=noun).py: $(=copy)
      backup/$(noun).py: $(=copy)
    symbols: { copy: "$(python-line*9..9)\n" }
leadingEdges: [empty-files, empty-folders, spaces-in-names, upper-case-names, duplicates]
edgeDefaults: { on: [project] }
edges:
  empty-files: { files: { $(adjective).txt: "", $(verb).md: "", src/lib/$(verb).py: "", $(adjective)/$(noun).txt: "" } }
  empty-folders: { files: { $(noun)/: "", $(verb)/: "", src/$(noun)/: "", $(adjective)/$(noun)/: "" } }
  spaces-in-names:
    files:
      $(phrase).txt: "$(sentence*21..24)\n"
      $(phrase|title) $(verb) $(amount).md: "$(sentence*25..28)\n"
      $(adjective)  $(noun).txt: "$(sentence*29..32)\n"
  upper-case-names:
    files:
      $(noun|upper).txt: "$(sentence*21..24)\n"
      $(adjective|capital)$(noun|capital).md: "$(sentence*25..28)\n"
      docs/$(noun|capital).md: "$(sentence*29..32)\n"
  duplicates:
    files: { $(adjective).txt: $(=note), $(verb).txt: $(=note), docs/$(verb).txt: $(=note), $(verb).py: $(=copy), src/$(adjective).py: $(=copy) }
    symbols: { note: "$(sentence*5..7)\n", copy: "$(python-line*9..9)\n" }
  hidden-file: { files: { .notes.txt: "TODO $(sentence*30..34)\n" } }
  node-modules: { files: { node_modules/$(noun)/index.js: "// TODO: $(clause)\n$(script-line*50..60)\n" } }
  blank-lines: { filters: [blank-lines] }
  hidden-folder: { files: { .cache/$(noun).py: "# TODO: $(clause)\n$(python-line*50..60)\n" } }
  empty-file: { files: { src/__init__.py: "" } }
  upper-case-extension: { files: { $(noun|upper).TXT: "$(sentence*30..34)\n" } }
  no-extension: { files: { Makefile: "all:\n\techo $(noun)\n" } }
  no-final-newline: { filters: [no-final-newline] }
  space-in-name: { files: { $(phrase)/$(phrase).txt: "TODO $(sentence*30..34)\n" } }
  accents-in-name: { files: { café.txt: "$(sentence*30..34)\n" } }
  deep-folders: { files: { $(noun)/$(noun)/$(noun)/$(noun)/$(noun)/$(noun).py: "# TODO: $(clause)\n$(python-line*50..60)\n" } }
  build-folder: { files: { dist/bundle.js: "$(script-line*50..60)\n", __pycache__/main.txt: "$(sentence)\n" } }
  two-extensions: { files: { src/$(noun).test.js: "$(script-line*1..9)\n" } }
  same-name-twice: { files: { src/README.md: "# $(phrase|title)\n$(sentence*1..9)\n" } }
  large-file: { files: { $(noun).log: "$(sentence*250..300)\n" } }
  accents: { symbols: { phrase: café $(noun) } }
  crlf: { filters: [crlf] }
