# One compressed text file. A compressed folder is an archive.
version: 1
defaults:
  build: gzip
  extension: .gz
  selectors: [$(=noun)]
plain:
  notes: "$(sentence*5..14)\nNobody saw the $(=noun).\n"
  log:
    text: "$(entry*10..20)\n"
    symbols: { entry: "$(day) $(level~) $(phrase) near the $(=noun)", level: [INFO, WARN, ERROR] }
sharedEdges: [line-ends, spacing, wording, scripts]
edges:
  one-line: "$(clause) near the $(=noun)\n"
  large: "$(sentence*250..300)\n"
