version: 1
defaults: { extension: .txt }
plain:
  seconds: $(1500000000..1720000000)
edges:
  milliseconds: $(1500000000..1720000000)$(100..999)
  nine-digits: $(100000000..999999999)
  past-32-bits: 22$(10000000..99999999)
  fraction: $(1500000000..1720000000).5
  zero: "0"
  first-day: $(1..86399)
  leap-day: "1709208000"
  midnight: "1704067200"
