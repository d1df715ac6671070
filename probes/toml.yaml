version: 1
defaults:
  extension: .toml
  text: |
    [project]
    name = "$(noun)"
    version = "$(1..9).$(1..9).$(1..9)"
    description = $(phrase|json)
    dependencies = ["requests>=2.$(10..31)", "click"]

    $(table*1..3)
  selectors: [project.name, project, project.version]
  symbols: { table: "[$(noun)]\n$(setting*2..4)\n", setting: $(noun) = $(value), value: [$(phrase|json), $(amount)] }
plain:
  project: {}
sharedEdges: [line-ends, wording]
edges:
  comments: { symbols: { setting: "$(noun) = $(value) # $(phrase)" } }
  nested-table: { symbols: { table: "[tool.$(noun)]\n$(setting*2..4)\n" } }
  list-of-tables: { symbols: { table: "[[item]]\n$(setting*2..3)\n\n[[item]]\n$(setting)\n" } }
  inline-table: { symbols: { value: "{ $(noun) = $(amount) }" } }
  booleans: { symbols: { value: ["true", "false"] } }
  decimals: { symbols: { value: $(amount).$(1..9) } }
  dates: { symbols: { value: $(day) } }
  literal-string: { symbols: { value: "'$(phrase)'" } }
