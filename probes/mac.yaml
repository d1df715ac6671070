# Locally administered, so none belongs to a maker.
version: 1
defaults: { extension: .txt, symbols: { octet: '$(hex-digit*2..2 "")' } }
plain:
  colons: 02:$(octet*5..5 ":")
edges:
  upper-case: 02:$(octet|upper*5..5 ":")
  hyphens: 02-$(octet*5..5 "-")
  no-separators: 02$(octet*5..5 "")
  zeros: 02:00:00:$(octet*3..3 ":")
