# Every distinct line occurs a different number of times.
version: 1
defaults:
  extension: .txt
  text: "$(line~*15..24)\n"
  selectors: [$(=noun)]
plain:
  notes:
    symbols:
      line:
        - Contact $(email) about the $(phrase)
        - see $(url) for the $(=noun)
        - TODO $(verb) the $(phrase) by $(day)
        - server $(ip) sent $(amount) $(phrase) files
        - Call $(phone) or write to $(email)
  words:
    symbols:
      line: [$(=noun), $(phrase|title), $(phrase), $(city), $(verb) $(phrase)]
  contacts:
    symbols:
      line:
        - $(person) $(email) $(phone)
        - $(phrase) team $(email) $(url)
        - Ask $(first) about the $(=noun) at $(email)
        - $(phrase) desk $(phone)
        - visit $(url) on $(day)
  prose:
    symbols:
      line: [$(clause), $(clause), nobody saw the $(=noun), $(clause|lower), $(clause)]
sharedEdges: [line-ends, spacing, wording, scripts, spelling, markup]
leadingEdges: [accents, angle-brackets, html-entities, tab, ansi-colour, trailing-spaces, apostrophe, double-quotes, crlf, blank-lines]
edges:
  case-only-duplicates: { filters: [case-variants] }
  leading-spaces: { filters: [leading-spaces] }
  no-repeats: "$(clause*12..16)\nnobody saw the $(=noun)\n"
  numbered: { symbols: { line: $(=noun) $(1..120) } }
  long-lines: { symbols: { line: '$(=noun) $(clause*4..6 " and ")' } }
  one-line: "$(clause) near the $(=noun)\n"
  tagged-e-mail: { on: [contacts], symbols: { email: $(first|lower).$(last|lower)+news@mail.$(domain) } }
  upper-case-e-mail: { on: [contacts], symbols: { email: $(first).$(last)@Example.COM } }
  url-with-query: { on: [contacts], symbols: { url: "http://$(domain)/$(noun)?page=$(2..9)&sort=$(noun)" } }
  full-stop-after-address: { on: [contacts], symbols: { url: https://$(domain)/$(noun)., email: $(first|lower)@$(domain). } }
  phone-with-brackets: { on: [contacts], symbols: { phone: +1 ($(201..989)) 555-$(0100..0199) } }
  sought-word-repeated: { symbols: { line: [$(=noun) by $(=noun), $(clause), the $(=noun) and the other $(=noun)] } }
  sought-word-in-others: { symbols: { line: [two $(=noun)s, $(clause), one $(=noun), sub$(=noun)] } }
  sought-word-in-capitals: { symbols: { line: [$(=noun|title) first, $(clause), one $(=noun), BIG $(=noun|upper)] } }
  sought-signs: { text: "version 1.5 is out\nroom 125\n$(clause)\n1.5 times 1x5\n", selectors: ["1.5"] }
