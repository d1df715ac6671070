version: 1
defaults: { extension: .txt, filters: [binary] }
plain:
  number: $(300..60000)
edges:
  one-byte: ["170", "129", "200", "147", "231"]
  leading-zeros: { text: "$(256..2047)", filters: [whole-bytes] }
  past-32-bits: 5$(100000000..999999999)
  all-ones: ["255", "65535", "7"]
  power-of-two: ["256", "1024", "2"]
  one-digit: ["0", "1"]
