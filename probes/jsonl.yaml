version: 1
defaults:
  extension: .jsonl
  text: "$(record*6..14)\n"
  selectors: [name, amount, city]
  symbols: { name: $(phrase|json) }
plain:
  orders: { symbols: { record: '{"id": $(#100), "name": $(name), "city": "$(city~)", "amount": $(amount), "$(=noun)": "$(verb)"}' } }
  visits: { symbols: { record: '{"date": "$(day)", "city": "$(city~)", "amount": $(amount), "name": $(name), "$(=noun)": "$(adjective)"}' } }
sharedEdges: [line-ends, amounts, wording]
edges:
  blank-lines: { filters: [blank-lines] }
  null-value: { symbols: { name: ["null", $(phrase|json)] } }
  nested: { symbols: { name: '{"first": "$(first)", "tags": ["$(noun)", "$(noun)"]}' } }
  missing-key: "$(record*3..6)\n{\"name\": $(name)}\n"
  one-record: "$(record)\n"
