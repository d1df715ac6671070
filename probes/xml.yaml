version: 1
defaults:
  extension: .xml
  symbols:
    block: <note>$(phrase|xml)</note>
    declaration: <?xml version="1.0" encoding="UTF-8"?>
plain:
  records:
    text: "$(declaration)\n<catalog>\n  $(block)\n$(item*3..7)\n</catalog>\n"
    symbols:
      item: "  <item id=\"$(#100)\">\n    <name>$(phrase|xml)</name>\n    <amount>$(amount)</amount>\n    <city>$(city~)</city>\n  </item>"
    selectors: [name, item, amount]
  settings:
    text: |
      $(declaration)
      <settings>
        <name>$(phrase|xml)</name>
        <server>
          <port>$(1024..9000)</port>
          <host>$(noun)</host>
        </server>
        $(block)
        <amount>$(amount)</amount>
      </settings>
    selectors: [name, port, server]
  feed:
    text: "$(declaration)\n<rss version=\"2.0\">\n<channel>\n<title>$(phrase|xml)</title>\n<link>$(url)</link>\n<description>$(clause|xml)</description>\n$(item*3..6)\n</channel>\n</rss>\n"
    symbols:
      item: <item><title>$(phrase|title|xml)</title><link>$(url)</link><description>$(clause|xml)</description><pubDate>Mon, 10 Mar 2031 $(10..15):$(10..59):00 GMT</pubDate></item>
    selectors: [title, item, link]
sharedEdges: [wording, scripts, line-ends]
edgeDefaults: { on: [records, settings] }
edges:
  empty-element: { symbols: { block: <note/> } }
  cdata: { symbols: { block: "<note><![CDATA[$(noun) < $(noun)]]></note>" } }
  comment: { symbols: { block: <!-- $(clause) --> } }
  namespace: { symbols: { block: '<x:note xmlns:x="https://example.com/ns">$(noun)</x:note>' } }
  mixed-content: { symbols: { block: <note>$(noun) <b>$(noun)</b> $(noun)</note> } }
  attribute-and-text: { symbols: { block: '<note lang="en">$(noun)</note>' } }
  repeated-element: { symbols: { block: <note>$(noun)</note><note>$(noun)</note> } }
