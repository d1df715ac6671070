# One line with no final newline, so that it is the same text as an argument, a file and standard input.
version: 1
defaults:
  extension: .txt
  selectors: [$(=noun)]
plain:
  title: $(phrase|title) $(=noun|capital) Guide
  sentence: $(clause) near the $(=noun)
  paragraph: $(sentence*3..5 " ") Nobody saw the $(=noun).
  repeated-words:
    text: $(word~*15..20 " ")
    symbols: { word: [$(=noun), $(phrase), $(noun), $(adjective), $(verb)] }
  numbers: $(first) bought $(12..99) $(phrase) tickets for $(101..999) dollars at the $(=noun)
  words: $(phrase) $(=noun) $(verb)
  request: Write a short note about the $(phrase) and the $(=noun) in $(city)
  comparison: $(clause) and the $(=noun) looked $(adjective) to $(person)
sharedEdges: [wording, scripts, spelling, markup]
leadingEdges: [accents, angle-brackets, html-entities, tab, ansi-colour, trailing-spaces, apostrophe, double-quotes,
  curly-quotes]
edgeDefaults: { on: [title, sentence] }
edges:
  e-mail-addresses: Write to $(email) or $(first|lower).$(last|lower)+news@mail.example.org about the $(=noun)
  urls: Read $(url) and http://example.org/$(=noun)?page=$(2..9) today
  phone-number: Call $(phone) about the $(=noun)
  several-lines: "$(sentence*3..4)\nNobody saw the $(=noun)."
  final-newline: "$(clause) near the $(=noun)\n"
  outer-spaces: "  $(phrase|title) $(=noun|capital)  "
  long: $(sentence*12..16 " ") Nobody saw the $(=noun).
  one-word: $(=noun)
  questions: Is the $(=noun) open? It is! $(sentence)
  decimals: Version $(2..9).$(10..20) of the $(=noun) costs $(10..99).$(11..99) today
  sharp-s: Straße und Smørrebrød $(=noun)
  curly-quotes: The “$(adjective)” $(=noun) — it’s $(adjective)
  percent-sign: The $(=noun) is $(10..99)% done
  trailing-spaces: "$(clause) near the $(=noun)   "
