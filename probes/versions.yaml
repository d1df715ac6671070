# One to a line. Plain lists sort the same as text and as numbers.
version: 1
defaults:
  extension: .txt
  text: "$(release*5..9)\n"
  symbols: { release: "$(digit).$(digit).$(digit)", digit: ["1", "2", "3", "4", "5", "6", "7", "8"] }
plain:
  list: {}
leadingEdges: [two-digit-patch, two-digit-minor]
sharedEdges: [line-ends]
edges:
  two-digit-patch: "$(=digit).0.10\n$(release*2..4)\n$(=digit).0.9\n$(=digit).0.2\n"
  two-digit-minor: "$(=digit).10.0\n$(release*2..4)\n$(=digit).9.0\n"
  two-digit-major: "$(10..19).0.1\n$(release*3..5)\n"
  prefix: { symbols: { release: "v$(digit).$(digit).$(digit)" } }
  pre-release: "$(=release)\n$(release*2..4)\n$(=release)-rc.1\n$(=release)-beta\n"
  repeated: "$(=release)\n$(release*2..4)\n$(=release)\n"
  two-values: "$(release*2..2)\n"
  zero-major: "$(release*2..4)\n0.$(digit).$(digit)\n"
