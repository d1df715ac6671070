# Symbols and edges that every spec may use. People, places and hosts are made up or reserved for examples.
version: 1

symbols:
  noun: [budget, harbor, garden, ticket, window, report, kitchen, river, engine, market, letter, bridge, camera,
    forest, pencil, island, museum, basket, ladder, planet, recipe, tunnel, valley, wallet, anchor, candle, desk,
    farm, guitar, hotel, jacket, lamp, map, notebook, orchard, parcel, quarry, roadmap, schedule, umbrella,
    village, warehouse, yard, invoice, bicycle, mountain, newsletter, workshop]
  adjective: [quiet, bright, narrow, golden, simple, modern, gentle, rapid, hidden, weekly, northern, purple, calm,
    early, fresh, heavy, little, round, solid, warm, annual, careful, distant, excellent, friendly, terrible]
  verb: [review, update, measure, collect, deliver, repair, publish, inspect, paint, move, order, plan, sort, clean,
    approve, describe]
  verbed: [reviewed, updated, measured, collected, delivered, repaired, published, inspected, painted, moved, ordered,
    planned, cleaned, approved]
  first: [Alice, Bruno, Carla, Dmitri, Elena, Farid, Greta, Hugo, Ingrid, Jonas, Keiko, Leo, Mira, Nadia, Omar, Priya,
    Rosalind, Tomas, Uma, Victor]
  last: [Archer, Baker, Castillo, Dunn, Ellison, Fischer, Grant, Hale, Iverson, Jensen, Kowalski, Lund, Moreno, Novak,
    Okafor, Patel, Rossi, Sato]
  city: [Lisbon, Oslo, Nairobi, Toronto, Madrid, Seoul, Dublin, Lima, Vienna, Auckland, Denver, Prague]
  person: $(first) $(last)
  domain: [example.com, example.org, example.net]
  email: $(first|lower)@$(domain)
  url: https://$(noun).$(domain)/$(noun)/$(adjective)
  day: $(2019..2024)-$(01..12)-$(13..27)
  ip: [192.0.2.$(10..250), 198.51.100.$(10..250), 203.0.113.$(10..250)]
  phone: $(201..989)-555-$(0100..0199)
  hex-digit: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", a, b, c, d, e, f]
  amount: $(12..980)
  # Most edges are put in by giving this symbol another meaning.
  phrase: $(adjective) $(noun)
  clause:
    - $(first) $(verbed) the $(phrase) in $(city)
    - The $(phrase) was $(verbed) by $(first) last week
    - We should $(verb) the $(phrase) before the $(noun) opens
    - A $(phrase) is better than the $(adjective) $(noun)
    - Please $(verb) every $(phrase) and $(verb) the $(noun)
  sentence: $(clause).
  python-line:
    - $(noun) = $(amount)
    - print("$(phrase)")
    - $(noun)_names = ["$(noun)", "$(noun)"]
    - "def $(verb)_$(noun)(value):\n    return value + $(amount)"
  script-line:
    - const $(noun)$(amount) = $(amount);
    - console.log("$(phrase)");
    - "function $(verb)$(noun|capital)(value) {\n  return value * $(amount);\n}"
  # The names that Office Open XML files share.
  xml: <?xml version="1.0" encoding="UTF-8" standalone="yes"?>
  package: http://schemas.openxmlformats.org/package/2006
  relation: http://schemas.openxmlformats.org/officeDocument/2006/relationships

edges:
  # Within Latin-1, which a PDF with a standard font can show.
  wording:
    accents: { symbols: { phrase: [café $(noun), naïve $(noun), $(noun) señor, über $(noun)] } }
    punctuation: { symbols: { phrase: ["$(adjective), $(noun)!", "$(noun): ($(adjective))", "$(noun)/$(noun)?"] } }
    apostrophe: { symbols: { phrase: ["$(noun)'s $(noun)", "isn't $(adjective)"] } }
    ampersand: { symbols: { phrase: $(noun) & $(noun) } }
    double-quotes: { symbols: { phrase: '$(adjective) "$(noun)"' } }
  scripts:
    cjk: { symbols: { phrase: [東京 $(noun), $(noun) 你好世界, $(noun) 데이터] } }
    emoji: { symbols: { phrase: [$(noun) 🚀 $(noun), $(adjective) $(noun) 🎉] } }
  spelling:
    runs-of-spaces: { symbols: { phrase: "$(adjective)   $(noun)" } }
    tab: { symbols: { phrase: "$(adjective)\t$(noun)" } }
    hyphen: { symbols: { phrase: $(adjective)-$(noun) } }
    underscore: { symbols: { phrase: $(adjective)_$(noun) } }
    camel-case: { symbols: { phrase: $(adjective)$(noun|capital) } }
    upper-case: { symbols: { phrase: $(adjective|upper) $(noun|upper) } }
    ansi-colour: { symbols: { phrase: ["\e[31m$(adjective)\e[0m $(noun)", "\e[1;32m$(adjective) $(noun)\e[0m"] } }
  markup:
    angle-brackets: { symbols: { phrase: ["<b>$(adjective)</b> & $(noun)", "$(noun) < $(noun) & $(noun) > $(amount)"] } }
    html-entities: { symbols: { phrase: ["$(noun) &amp; &lt;$(noun)&gt;", "&quot;$(noun)&#39;s&quot; &amp; $(noun)"] } }
    named-entities: { symbols: { phrase: ["caf&eacute;&nbsp;$(noun)", "&copy; $(noun) &amp;lt; &#x41;"] } }
  line-ends:
    crlf: { filters: [crlf] }
    no-final-newline: { filters: [no-final-newline] }
  spacing:
    blank-lines: { filters: [blank-lines] }
    blank-runs: { filters: [blank-runs] }
    trailing-spaces: { filters: [trailing-spaces] }
  amounts:
    negative: { symbols: { amount: [-$(12..980), $(12..980)] }, selectors: [amount] }
    zero: { symbols: { amount: ["0", $(12..980)] }, selectors: [amount] }
    decimal: { symbols: { amount: $(12..980).$(1..9)$(1..9) }, selectors: [amount] }
    large: { symbols: { amount: $(1000000..99000000) }, selectors: [amount] }
