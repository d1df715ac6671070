# A tool takes one shape or another, so each edge is tried on the three commonest. Keys are never sorted.
version: 1
defaults:
  extension: .json
  # Neither indented nor compact, so that no formatter merely repeats its input.
  filters: [spaced-json]
  symbols:
    value: $(phrase|json)
    key: title
    record: '{"name": $(value), "id": $(#100), "city": "$(city~)", "amount": $(amount), "$(=key)": "$(noun)", "email": "$(email)"}'
    item: '{"sku": "$(noun)", "amount": $(amount)}'
plain:
  nested:
    text: >-
      {"name": $(value), "server": {"port": $(1024..9000), "host": "$(noun)", "limits": {"retries": $(2..9), "label": $(value)}},
      "amount": $(amount), "$(=key)": "$(noun)", "$(noun)": {"owner": "$(first)", "city": "$(city)"}}
    selectors: [name, server.port, amount, server.limits.retries, server]
  records:
    text: '[$(record*6..10 ", ")]'
    selectors: [name, amount, city, id, email]
  dotted:
    text: >-
      {"name": $(value), "server.port": $(1024..9000), "server.host": "$(noun)", "amount": $(amount),
      "$(=key)": "$(noun)", "$(noun).owner.name": "$(first)", "server.limits.label": $(value)}
    selectors: [name, amount]
  with-arrays:
    text: >-
      {"name": $(value), "tags": [$(noun|json*2..4 ", ")], "items": [$(item*3..5 ", ")], "amount": $(amount),
      "owner": {"name": "$(person)", "email": "$(email)"}}
    selectors: [owner.name, items, tags, name, amount]
  flat:
    text: '{"name": $(value), "id": $(101..999), "text": $(clause|json), "amount": $(amount), "date": "$(day)", "url": "$(url)"}'
    selectors: [name, amount, text, date]
edgeDefaults: { on: [nested, records, dotted] }
edges:
  "null": { symbols: { value: ["null", $(phrase|json)] } }
  boolean: { symbols: { value: ["true", "false"] } }
  accents: { symbols: { phrase: [café $(noun), über $(noun)] } }
  array-value: { symbols: { value: '[$(noun|json*2..3 ", ")]' } }
  empty-object: { symbols: { value: ["{}", $(phrase|json)] } }
  empty-array: { symbols: { value: ["[]", $(phrase|json)] } }
  empty-string: { symbols: { value: ['""', $(phrase|json)] } }
  comma: { symbols: { phrase: "$(last), $(first)" } }
  double-quotes: { symbols: { phrase: '$(adjective) "$(noun)"' } }
  decimal: { symbols: { amount: $(12..980).$(1..9)$(1..9) }, selectors: [amount] }
  zero: { symbols: { amount: ["0", "0", $(12..980)] }, selectors: [amount] }
  negative: { on: [records], symbols: { amount: [-$(12..980), $(12..980)] }, selectors: [amount] }
  large: { on: [records], symbols: { amount: $(1000000..99000000)000 }, selectors: [amount] }
  newline-in-string: { on: [nested, records], symbols: { phrase: "$(noun)\n$(noun)" } }
  cjk: { on: [nested], symbols: { phrase: 東京 $(noun) } }
  emoji: { on: [records], symbols: { phrase: $(noun) 🚀 } }
  unicode-escapes: { on: [nested], symbols: { phrase: café $(noun) }, filters: [ascii-json] }
  digits-in-string: { on: [nested, records], symbols: { value: '"00$(12..98)"' } }
  space-in-key: { on: [nested, records], symbols: { key: $(adjective) $(noun) }, selectors: [$(=key)] }
  indented: { on: [nested, records], filters: [pretty-json] }
  compact: { on: [nested], filters: [compact-json] }
  deep: { on: [nested], symbols: { value: '{"a": {"b": {"c": {"d": {"e": $(amount)}}}}}' } }
  object-in-record: { on: [records], symbols: { value: '{"first": "$(first)", "last": "$(last)"}' } }
  uneven-records:
    on: [records]
    text: '[{"name": $(value), "id": $(#100), "amount": $(amount)}, $(record*3..5 ", "), {"id": $(#100), "city": "$(city)"}]'
  one-record: { on: [records], text: "[$(record)]" }
  index-in-key: { on: [dotted], text: '{"name": $(value), "tags.0": "$(noun)", "tags.1": "$(noun)", "amount": $(amount)}' }
