version: 1
defaults:
  build: pdf
  extension: .pdf
  selectors: [$(=noun), "1", "2"]
  text: "$(size)\n$(information)\npage\n($(=noun|capital) Report)\n(Contact $(email) by $(day))\n$(line*2..4)\n$(pages)\n"
  symbols:
    size: 612 792
    information: /Title $(phrase|title|pdf) /Author ($(person))
    line: $(sentence|pdf)
    page: "page\n$(phrase|title|pdf)\n$(line*1..4)"
plain:
  short: { symbols: { pages: $(page*1..3) } }
  longer: { symbols: { pages: $(page*4..8) } }
sharedEdges: [wording]
edges:
  one-page: { symbols: { pages: $(line) } }
  many-pages: { symbols: { pages: $(page*11..24) } }
  blank-page: { symbols: { pages: "page\n$(page*1..3)" } }
  a4: { symbols: { size: 595 842 } }
  landscape: { symbols: { size: 792 612 } }
  no-title: { symbols: { information: /Producer ($(noun)) } }
  upper-case-extension: { extension: .PDF }
