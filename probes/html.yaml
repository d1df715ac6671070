version: 1
defaults:
  extension: .html
  selectors: [h2, a, title, p, $(=noun)]
  text: |
    <!DOCTYPE html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <title>$(phrase|title|xml)</title>
    <meta name="description" content="$(clause|xml)">
    </head>
    <body>
    <h1>$(phrase|title|xml)</h1>
    <p>$(sentence|xml) Ask $(email) about the $(=noun).</p>
    $(block)
    $(body)
    </body>
    </html>
  symbols:
    link: <a href="$(url)">$(phrase|xml)</a>
    item: <li>$(link)</li>
    row: <tr><td>$(phrase|xml)</td><td>$(amount)</td></tr>
    section: "<h2>$(phrase|title|xml)</h2>\n<p>$(sentence|xml) See $(link) today.</p>"
    image: <img src="https://example.com/images/$(noun).png" alt="$(phrase|xml)">
    table: "<table>\n<tr><th>name</th><th>amount</th></tr>\n$(row*3..6)\n</table>"
    block: <p>$(sentence|xml)</p>
plain:
  article: { symbols: { body: "$(section*2..4)\n$(image*1..3)\n$(table)" } }
  listing: { symbols: { body: "$(section)\n<ul>\n$(item*3..7)\n</ul>\n$(table)" } }
sharedEdges: [wording, scripts, line-ends]
edges:
  script: { symbols: { block: '<script>console.log("$(noun)");</script>' } }
  style: { symbols: { block: "<style>.$(noun) { color: red; }</style>" } }
  comment: { symbols: { block: <!-- $(clause) --> } }
  entities: { symbols: { block: "<p>&copy; $(noun)&nbsp;$(noun) &#8364;$(amount) &lt;$(noun)&gt;</p>" } }
  relative-link: { symbols: { block: '<a href="/$(noun)/$(noun).html">$(noun)</a>' } }
  mail-link: { symbols: { block: '<a href="mailto:$(email)">$(noun)</a>' } }
  repeated-link: { symbols: { block: <p>$(=link) $(=link)</p> } }
  single-quoted-attribute: { symbols: { link: "<a class='$(noun)' href='$(url)'>$(phrase)</a>" } }
  nested-markup: { symbols: { block: '<h2><a href="$(url)"><em>$(adjective)</em> $(noun)</a></h2>' } }
  line-break: { symbols: { block: <p>$(clause)<br>$(clause)</p> } }
  upper-case-tags: { symbols: { block: '<H2>$(noun|capital)</H2><A HREF="$(url)">$(noun)</A>' } }
  image-without-alt: { symbols: { block: '<img src="$(noun).jpg">' } }
  navigation: { symbols: { block: "<nav>$(link)</nav>\n<footer>$(clause)</footer>" } }
  two-tables: { symbols: { block: $(table) } }
