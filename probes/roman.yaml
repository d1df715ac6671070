# Plain numerals have no pair that subtracts.
version: 1
defaults: { extension: .txt, filters: [roman], symbols: { adding: ["1", "2", "3", "5", "6", "7", "8"], subtracting: ["4", "9"] } }
plain:
  thousands: $(1..3)$(adding)$(adding)$(adding)
  hundreds: $(adding)$(adding)$(adding)
leadingEdges: [subtracting-units]
edges:
  subtracting-units: { text: "$(adding)$(adding)$(subtracting)" }
  subtracting-tens: { text: "$(1..3)$(adding)$(subtracting)$(adding)" }
  subtracting-hundreds: { text: "$(1..3)$(subtracting)$(10..99)" }
  lower-case: { text: "$(100..3999)", filters: [lower] }
  zero-digit: { text: "$(1..3)0$(10..99)" }
  small: ["1", "4", "9", "14", "40"]
  largest: "3999"
