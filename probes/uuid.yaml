version: 1
defaults:
  extension: .txt
  text: $(four)$(four)-$(four)-$(revision)$(hex-digit*3..3 "")-$(8..9)$(hex-digit*3..3 "")-$(four*3..3 "")
  symbols: { four: '$(hex-digit*4..4 "")', revision: "4" }
plain:
  random: {}
edges:
  upper-case: { filters: [upper] }
  version-1: { symbols: { revision: "1" } }
  version-5: { symbols: { revision: "5" } }
  version-7: { symbols: { revision: "7" } }
  no-hyphens: { filters: [no-hyphens] }
  nil: 00000000-0000-0000-0000-000000000000
