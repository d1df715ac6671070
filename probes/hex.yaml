# Plain ones are both a number and the bytes of a word.
version: 1
defaults:
  extension: .txt
  filters: [hex]
  symbols:
    letter: [a, b, d, e, g, j, k, l, m, "n", o, r, s, t, u, z]
plain:
  word: $(letter*4..6 "")
edges:
  upper-case: { text: z$(letter*3..4 ""), filters: [upper] }
  prefix: { text: $(letter*3..4 ""), filters: [hex-prefix] }
  leading-zero: "\t$(letter*3..4 \"\")"
  high-bytes: é$(letter*2..3 "")
  long: $(phrase) $(noun)
  one-byte: [A, z]
