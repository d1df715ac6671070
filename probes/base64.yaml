version: 1
defaults: { extension: .txt, filters: [base64] }
plain:
  words: $(phrase) $(noun)
  sentence: $(clause)
edges:
  accents: café $(phrase)
  plus-and-slash: $(noun) ???>>>???>>> $(noun)
  url-safe: { text: "$(noun) ???>>>???>>> $(noun)", filters: [url-safe] }
  final-newline: "$(phrase)\n"
  long: $(sentence*3..4 " ")
  json: '{"$(noun)":$(amount)}'
