# Every table has the columns "name" and "amount", which hold the edges.
version: 1
defaults:
  extension: .csv
  symbols: { name: $(phrase|csv), heading: city }
plain:
  orders:
    text: "id,name,$(=heading),amount\n$(row*10..14)\n"
    symbols: { row: "$(#100),$(name),$(city~),$(amount)" }
    selectors: [name, amount, $(=heading), id]
  sales:
    text: "date,$(=heading),amount,name,quantity\n$(row*6..15)\n"
    symbols: { row: "$(day),$(city~),$(amount),$(name),$(2..60)" }
    selectors: [amount, $(=heading), name, quantity, date]
  people:
    text: "name,email,age,$(=heading),amount\n$(row*6..12)\n"
    symbols: { row: "$(name),$(email),$(19..78),$(city~),$(amount)" }
    selectors: [$(=heading), age, name, email, amount]
  repeated-rows:
    text: "$(=heading),name,amount\n$(row~*10..14)\n"
    symbols: { row: "$(city),$(name),$(amount)" }
    selectors: [name, amount, $(=heading)]
sharedEdges: [line-ends, amounts, scripts]
edgeDefaults: { selectors: [name] }
edges:
  quoted-comma: { symbols: { phrase: ["$(last), $(first)", $(noun)] } }
  empty-cell: { symbols: { phrase: ["", $(adjective) $(noun), $(noun)] } }
  quoted-newline: { symbols: { phrase: ["$(noun)\n$(noun)", $(adjective) $(noun), $(noun)] } }
  doubled-quotes: { symbols: { phrase: ['$(adjective) "$(noun)"', $(noun)] } }
  accents: { symbols: { phrase: [café $(noun), über $(noun)] } }
  needless-quotes: { symbols: { name: '"$(phrase)"' } }
  padded-cell: { symbols: { phrase: [" $(noun) ", $(noun)] } }
  leading-zeros: { symbols: { phrase: 00$(12..98) } }
  boolean-words: { symbols: { phrase: ["true", "false"] } }
  pipe: { symbols: { phrase: $(noun)|$(noun) } }
  apostrophe: { symbols: { phrase: "$(noun)'s $(noun)" } }
  ampersand: { symbols: { phrase: $(noun) & $(noun) } }
  empty-number: { symbols: { amount: ["", $(12..980), $(12..980)] }, selectors: [amount] }
  space-in-heading: { symbols: { heading: Home City }, selectors: [Home City] }
  one-row: { on: [orders], text: "id,name,$(=heading),amount\n$(row)\n" }
  many-rows: { on: [orders], text: "id,name,$(=heading),amount\n$(row*120..130)\n" }
