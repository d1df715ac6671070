# One number to a line. Plain lists have an odd length, one mode, and a mean that is not their median.
version: 1
defaults:
  extension: .txt
  symbols:
    pair: "$(amount)\n$(amount)"
    amount: [$(2..9), $(12..99), $(12..99), $(101..980)]
plain:
  list: "$(pair*1..3)\n$(=amount)\n$(pair*1..4)\n$(=amount)\n$(amount)\n"
sharedEdges: [amounts, line-ends]
edges:
  even-length: "$(pair*1..3)\n$(=amount)\n$(pair*1..4)\n$(=amount)\n"
  no-repeats: "$(pair*2..4)\n$(amount)\n"
  two-values: "$(pair)\n"
  long: "$(101..9000*61..61)\n"
  outlier: "$(pair*3..4)\n$(=amount)\n$(40000..90000)\n$(=amount)\n"
  all-negative: { symbols: { amount: -$(2..980) } }
  blank-lines: { filters: [blank-lines] }
