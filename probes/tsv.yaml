version: 1
defaults:
  extension: .tsv
  symbols: { name: $(phrase) }
plain:
  orders:
    text: "id\tname\tcity\tamount\n$(row*6..14)\n"
    symbols: { row: "$(#100)\t$(name)\t$(city~)\t$(amount)" }
    selectors: [name, amount, city, id]
  sales:
    text: "date\tamount\tname\n$(row*4..10)\n"
    symbols: { row: "$(day)\t$(amount)\t$(name)" }
    selectors: [amount, name, date]
sharedEdges: [line-ends, amounts, wording]
edgeDefaults: { selectors: [name] }
edges:
  empty-cell: { symbols: { name: ["", $(phrase), $(noun)] } }
  comma: { symbols: { name: "$(last), $(first)" } }
  padded-cell: { symbols: { name: [" $(noun) ", $(noun)] } }
  leading-zeros: { symbols: { name: 00$(12..98) } }
  one-row: { on: [sales], text: "date\tamount\tname\n$(row)\n" }
