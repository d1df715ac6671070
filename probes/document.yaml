# The parts of a Word document.
version: 1
defaults:
  build: zip
  extension: .docx
  selectors: [$(=noun)]
  files:
    "[Content_Types].xml": >-
      $(xml)<Types xmlns="$(package)/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/word/document.xml" ContentType="$(type).document.main+xml"/><Override PartName="/word/styles.xml" ContentType="$(type).styles+xml"/><Override PartName="/word/comments.xml" ContentType="$(type).comments+xml"/><Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/></Types>
    _rels/.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/officeDocument" Target="word/document.xml"/><Relationship Id="rId2" Type="$(package)/relationships/metadata/core-properties" Target="docProps/core.xml"/></Relationships>
    docProps/core.xml: >-
      $(xml)<cp:coreProperties xmlns:cp="$(package)/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>$(phrase|title|xml)</dc:title><dc:creator>$(person)</dc:creator></cp:coreProperties>
    word/_rels/document.xml.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/styles" Target="styles.xml"/><Relationship Id="rId2" Type="$(relation)/comments" Target="comments.xml"/></Relationships>
    word/styles.xml: >-
      $(xml)<w:styles xmlns:w="$(main)"><w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style><w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/></w:style><w:style w:type="paragraph" w:styleId="Heading2"><w:name w:val="heading 2"/></w:style></w:styles>
    word/comments.xml: >-
      $(xml)<w:comments xmlns:w="$(main)"><w:comment w:id="0" w:author="$(person)" w:date="$(day)T10:00:00Z">$(paragraph)</w:comment></w:comments>
    word/document.xml: >-
      $(xml)<w:document xmlns:w="$(main)"><w:body><w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>$(=noun|capital) Report</w:t></w:r></w:p><w:p><w:commentRangeStart w:id="0"/>$(run)<w:commentRangeEnd w:id="0"/><w:r><w:commentReference w:id="0"/></w:r></w:p>$(block)$(section*1..4 "")<w:sectPr><w:pgSz w:w="12240" w:h="15840"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr></w:body></w:document>
  symbols:
    main: http://schemas.openxmlformats.org/wordprocessingml/2006/main
    type: application/vnd.openxmlformats-officedocument.wordprocessingml
    run: <w:r><w:t>$(sentence|xml)</w:t></w:r>
    paragraph: <w:p>$(run)</w:p>
    section: <w:p><w:pPr><w:pStyle w:val="Heading2"/></w:pPr><w:r><w:t>$(phrase|title|xml)</w:t></w:r></w:p>$(paragraph*1..3 "")
    cell: <w:tc><w:p><w:r><w:t>$(noun)</w:t></w:r></w:p></w:tc>
    row: <w:tr>$(cell)$(cell)</w:tr>
    block: $(paragraph)
plain:
  report: {}
sharedEdges: [wording, scripts]
edges:
  table: { symbols: { block: '<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/><w:gridCol/></w:tblGrid>$(row*2..4 "")</w:tbl>' } }
  empty-paragraph: { symbols: { block: <w:p/> } }
  split-runs: { symbols: { block: '<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>$(adjective|capital)</w:t></w:r><w:r><w:t xml:space="preserve">ly $(verbed)</w:t></w:r></w:p>' } }
  tab: { symbols: { block: <w:p><w:r><w:t>$(noun)</w:t><w:tab/><w:t>$(amount)</w:t></w:r></w:p> } }
  line-break: { symbols: { block: <w:p><w:r><w:t>$(noun)</w:t><w:br/><w:t>$(noun)</w:t></w:r></w:p> } }
  tracked-change:
    symbols:
      block: <w:p><w:ins w:id="1" w:author="$(person)">$(run)</w:ins><w:del w:id="2" w:author="$(person)"><w:r><w:delText>$(noun)</w:delText></w:r></w:del></w:p>
  long: { symbols: { block: $(paragraph*40..50 "") } }
