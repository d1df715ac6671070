version: 1
defaults:
  extension: .txt
  symbols: { n: $(3..48) }
plain:
  precedence: $(n) + $(n) * $(n)
  brackets: ($(n) + $(n)) * $(n)
  difference: $(200..900) - $(n) - $(n)
  products: $(n) * $(n) + $(n) * $(n)
  sum: $(n) + $(n) + $(n)
  product: $(n) * $(n)
edges:
  division: $(101..900) / 7
  exact-division: $(11..90)0 / 5
  power: $(2..12) ** $(2..5)
  caret: $(2..12) ^ $(2..5)
  remainder: $(101..900) % $(n)
  square-root: sqrt($(n)) + $(n)
  absolute-value: abs($(n) - $(100..200))
  sine: sin($(n))
  logarithm: log($(100..900))
  constant: $(n) * pi
  decimals: $(n).5 * $(n).25
  negative-result: $(n) - $(100..900)
  unary-minus: -$(n) + $(100..200)
  no-spaces: $(n)+$(n)*$(n)
  nested-brackets: (($(n) + $(n)) * ($(50..90) - $(n))) + $(n)
  large: $(100000..900000) * $(100000..900000)
