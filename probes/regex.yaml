# Only what POSIX, Python and JavaScript read alike is plain.
version: 1
defaults: { extension: .txt }
plain:
  alternatives: $(noun)|$(noun)|$(verb)
  class: $(noun)[0-9]+$(noun)
  wildcard: $(adjective).*$(noun)
edges:
  anchors: ^$(phrase)$
  group: ($(noun)|$(noun))s?
  digit-escape: $(noun)\d{$(2..9)}
  word-boundary: \b$(phrase)\b
  escaped-dot: $(noun)\.$(noun)
  negated-class: $(noun)[^a-z]$(noun)
