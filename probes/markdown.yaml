version: 1
defaults:
  extension: .md
  selectors: [$(=noun|capital), $(=noun)]
  symbols:
    link: "[$(phrase)]($(url))"
    bullet: "- $(clause)"
    task: ["- [ ] $(verb) the $(phrase)", "- [x] $(verb) the $(phrase)", "- [ ] $(verb) the $(noun)"]
    row: "| $(noun) | $(amount) |"
    section: "## $(phrase|title)\n\n$(sentence*1..2 \" \") See $(link) for more.\n"
    # The block that an edge replaces.
    block: $(sentence)
plain:
  guide: |
    # $(phrase|title)

    $(sentence) Read the $(link) first.

    ## $(=noun|capital)

    $(bullet*2..4)

    $(block)

    ### $(phrase|title)

    ```python
    $(noun) = $(amount)
    print("$(noun)")
    ```

    | Item | Amount |
    | --- | --- |
    $(row*2..4)

    $(section*1..3)
    ## Tasks

    $(task*3..5)
  article: |
    # $(phrase|title)

    $(sentence*2..3 " ") It is **$(adjective)** and *$(adjective)* with `$(noun)` inside.

    ![$(adjective) $(noun)](https://example.com/images/$(noun).png)

    $(section*2..4)
    $(block)

    ## $(=noun|capital)

    1. $(clause)
    2. $(clause)

    ```bash
    echo $(noun)
    ```
  minutes: |
    # $(phrase|title) Meeting

    Held on $(day) with $(person) and $(person).

    ## $(=noun|capital)

    $(task*3..6)

    $(block)

    $(section*1..2)
    ## Next Steps

    - TODO $(verb) the $(link)
    $(bullet*1..3)
sharedEdges: [wording, scripts, line-ends]
edges:
  comment-in-code: { symbols: { block: "```bash\n# $(verb) the $(noun)\necho $(noun)\n```" } }
  link-in-code: { symbols: { block: "```\n[$(noun)]($(url))\n```" } }
  link-with-title: { symbols: { block: 'See [$(noun)]($(url) "$(noun|capital)").' } }
  relative-link: { symbols: { block: "See [$(noun)](docs/$(noun).md)." } }
  anchor-link: { symbols: { block: "See [$(noun)](#$(=noun))." } }
  reference-link: { symbols: { block: "See [$(noun)][one].\n\n[one]: $(url)" } }
  bare-url: { symbols: { block: See $(url) today. } }
  repeated-link: { symbols: { block: See $(=link) and again $(=link). } }
  repeated-heading: { symbols: { block: "## $(=noun|capital)\n\n$(sentence)" } }
  deep-headings: { symbols: { block: "#### $(phrase|title)\n\n$(sentence)\n\n###### $(phrase|title)" } }
  underlined-heading: { symbols: { block: "$(phrase|title)\n------------" } }
  markup-in-heading: { symbols: { block: "## The `$(noun)` and **$(noun)**" } }
  nested-list: { symbols: { block: "- $(noun)\n  - $(noun)\n  - [ ] $(verb) the $(noun)" } }
  star-bullets: { symbols: { block: "* [ ] $(verb) the $(noun)\n* $(clause)" } }
  upper-case-tick: { symbols: { block: "- [X] $(verb) the $(noun)" } }
  quotation: { symbols: { block: "> $(sentence)" } }
  html: { symbols: { block: "<!-- $(clause) -->\n\n<b>$(noun)</b>" } }
  front-matter: "---\ntitle: $(phrase|title)\ntags: [$(noun), $(noun)]\n---\n\n# $(=noun|capital)\n\n$(section*2..3)"
