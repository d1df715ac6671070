version: 1
defaults:
  extension: .yaml
  symbols: { value: $(phrase|yaml) }
plain:
  settings:
    text: |
      name: $(value)
      server:
        port: $(1024..9000)
        host: $(noun)
        limits:
          retries: $(2..9)
      amount: $(amount)
      $(noun):
        owner: $(first)
    selectors: [name, server.port, amount, server]
  records:
    text: "$(record*3..7)\n"
    symbols: { record: "- name: $(value)\n  id: $(#100)\n  amount: $(amount)" }
    selectors: [name, amount, id]
  manifest:
    text: |
      kind: Deployment
      apiVersion: apps/v1
      metadata:
        name: $(noun)
        annotations:
          note: $(value)
      spec:
        replicas: $(2..9)
        template:
          spec:
            containers:
              - name: $(noun)
                image: $(noun)
                ports:
                  - containerPort: $(1024..9000)
    selectors: [metadata.name, spec.replicas, kind]
sharedEdges: [wording, scripts, line-ends]
edges:
  "null": { symbols: { value: "null" } }
  boolean: { symbols: { value: ["true", "false"] } }
  comment: { symbols: { value: "$(noun) # $(clause)" } }
  inline-list: { symbols: { value: "[$(noun), $(noun)]" } }
  inline-map: { symbols: { value: "{first: $(first), last: $(last)}" } }
  empty-list: { symbols: { value: "[]" } }
  quoted-number: { symbols: { value: '"$(amount)"' } }
  decimal: { symbols: { value: $(12..98).$(1..9) } }
  negative: { symbols: { value: -$(amount) } }
  block-text: { symbols: { value: "|\n        $(clause)\n        $(clause)" } }
  document-marker: { on: [settings], text: "---\nname: $(value)\nserver:\n  port: $(1024..9000)\namount: $(amount)\n" }
  alias: { on: [settings], text: "name: $(value)\nserver: &main\n  port: $(1024..9000)\nbackup: *main\namount: $(amount)\n" }
