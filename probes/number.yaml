version: 1
defaults: { extension: .txt }
plain:
  whole: ["68", "27", "143", "94", "215", "56", "381", "77", "18", "452", "39", "167", "84", "623", "49", "278", "91",
    "734", "63", "126", "857", "22", "319", "44", "1284", "97", "546", "33", "1973"]
edges:
  decimal: [$(11..98).$(1..9), $(11..98).$(1..9)$(1..9)]
  # Where units roll over: into hours and days, into kilobytes and megabytes.
  every-magnitude: ["4321", "93784", "612345", "7654321", "86753091", "1234567891"]
  negative: -$(3..39)
  zero: "0"
  one: "1"
  half: $(11..98).5
  fraction: 0.$(1..9)$(1..9)
  negative-decimal: -$(3..98).$(1..9)
  round: ["100", "1000", "10"]
  large: $(1000000..99000000)
  many-decimals: $(2..9).$(10000..99999)7
