version: 1
defaults:
  extension: .env
  text: "APP_NAME=$(value)\nPORT=$(3000..9000)\n$(setting*3..8)\n"
  selectors: [APP_NAME, PORT]
  symbols: { setting: $(name)=$(value), name: $(noun|upper)_$(verb|upper), value: [$(noun), $(amount), $(adjective)] }
plain:
  settings: {}
leadingEdges: [comments, export]
sharedEdges: [line-ends, spacing]
edges:
  comments: "# $(clause)\nAPP_NAME=$(value)\n#$(setting)\n$(setting*3..6)\n"
  export: { symbols: { setting: [export $(name)=$(value), $(name)=$(value)] } }
  double-quotes: { symbols: { value: '"$(phrase)"' } }
  single-quotes: { symbols: { value: "'$(phrase)'" } }
  equals-in-value: { symbols: { value: "$(url)?page=$(2..9)" } }
  empty-value: { symbols: { value: ["", $(noun)] } }
  comment-after-value: { symbols: { value: "$(noun) # $(phrase)" } }
  repeated-name: "APP_NAME=$(noun)\n$(setting*3..6)\nAPP_NAME=$(noun)\n"
  lower-case-name: { symbols: { name: $(noun)_$(verb) } }
  digit-in-name: { symbols: { name: $(noun|upper)_$(2..99) } }
  reference: { symbols: { setting: "$(name)=${APP_NAME}/$(noun)" } }
