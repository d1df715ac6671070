version: 1
defaults: { extension: .txt, symbols: { part: "$(1001..9999)" } }
plain:
  north-east: $(11..69).$(part),$(11..89).$(part)
edges:
  west: $(11..69).$(part),-$(11..170).$(part)
  south: -$(11..55).$(part),$(11..170).$(part)
  space: $(11..69).$(part), $(11..89).$(part)
  whole-degrees: $(11..69),$(11..170)
  date-line: $(11..69).$(part),179.$(part)
  origin: 0,0
