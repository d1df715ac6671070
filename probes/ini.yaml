version: 1
defaults:
  extension: .ini
  text: "[server]\nname = $(value)\nport = $(3000..9000)\n\n$(section*2..4)"
  selectors: [server, name, server.name, port]
  symbols: { section: "[$(noun)]\n$(setting*2..4)\n", setting: $(noun) = $(value), value: [$(phrase), $(amount)] }
plain:
  settings: {}
sharedEdges: [line-ends, wording]
edges:
  comments: { symbols: { setting: ["; $(clause)\n$(noun) = $(value)", "# $(clause)\n$(noun) = $(value)"] } }
  no-spaces: { symbols: { setting: $(noun)=$(value) } }
  upper-case-name: { symbols: { setting: $(noun|capital) = $(value) } }
  equals-in-value: { symbols: { value: "$(url)?page=$(2..9)" } }
  empty-value: { symbols: { value: ["", $(noun)] } }
  boolean-words: { symbols: { value: ["true", "no", "on"] } }
  default-section: "[DEFAULT]\n$(setting)\n\n[server]\nname = $(value)\n\n$(section)"
  empty-section: "[server]\nname = $(value)\n\n[$(noun)]\n\n$(section)"
