version: 1
defaults:
  build: zip
  extension: .zip
  selectors: [README.md, data/$(=noun).csv]
  files:
    $(noun).txt: "$(sentence*3..9)\n"
    README.md: "# $(phrase|title)\n$(sentence*1..2)\n"
    data/$(=noun).csv: "name,amount\n$(row*3..9)\n"
  symbols: { row: "$(noun),$(amount)" }
plain:
  small: {}
  project:
    files:
      src/$(verb).py: "$(python-line*2..9)\n"
      docs/$(noun).txt: "$(sentence*4..12)\n"
  site:
    files:
      $(verb).js: "$(script-line*2..9)\n"
edges:
  folder-entry: { files: { data/: "" } }
  tar-gz: { build: tar-gz, extension: .tar.gz }
  hidden-file: { files: { .settings: "$(phrase)\n" } }
  empty-file: { files: { $(noun).log: "" } }
  space-in-name: { files: { $(phrase).txt: "$(sentence)\n" } }
  accents-in-name: { files: { café-$(noun).txt: "$(sentence)\n" } }
  deep-folders: { files: { $(noun)/$(noun)/$(noun)/$(noun).txt: "$(sentence)\n" } }
  upper-case-extension: { files: { $(noun|upper).TXT: "$(sentence)\n" } }
  uncompressed: { build: stored-zip }
  large-member: { files: { $(noun).log: "$(sentence*150..200)\n" } }
  macos-folder: { files: { __MACOSX/._README.md: "$(phrase)\n" } }
