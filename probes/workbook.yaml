# The parts of an Office Open XML workbook. Headings are shared strings, as spreadsheets save them.
version: 1
defaults:
  build: zip
  extension: .xlsx
  selectors: [name, amount, Orders, city]
  files:
    "[Content_Types].xml": >-
      $(xml)<Types xmlns="$(package)/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/xl/workbook.xml" ContentType="$(type).sheet.main+xml"/><Override PartName="/xl/worksheets/sheet1.xml" ContentType="$(type).worksheet+xml"/><Override PartName="/xl/sharedStrings.xml" ContentType="$(type).sharedStrings+xml"/><Override PartName="/xl/styles.xml" ContentType="$(type).styles+xml"/>$(second-type)</Types>
    _rels/.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/officeDocument" Target="xl/workbook.xml"/></Relationships>
    xl/workbook.xml: >-
      $(xml)<workbook xmlns="$(main)" xmlns:r="$(relation)"><sheets><sheet name="Orders" sheetId="1" r:id="rId1"/>$(second-sheet)</sheets></workbook>
    xl/_rels/workbook.xml.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="rId3" Type="$(relation)/sharedStrings" Target="sharedStrings.xml"/><Relationship Id="rId4" Type="$(relation)/styles" Target="styles.xml"/>$(second-relation)</Relationships>
    xl/styles.xml: >-
      $(xml)<styleSheet xmlns="$(main)"><fonts count="1"><font/></fonts><fills count="1"><fill><patternFill patternType="none"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf xfId="0"/><xf xfId="0" numFmtId="14" applyNumberFormat="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>
    xl/sharedStrings.xml: >-
      $(xml)<sst xmlns="$(main)"><si><t>id</t></si><si><t>name</t></si><si><t>city</t></si><si><t>amount</t></si>$(string*8..8 "")$(city-string*3..3 "")</sst>
    xl/worksheets/sheet1.xml: >-
      $(xml)<worksheet xmlns="$(main)"><sheetData>$(headings)$(rows)</sheetData></worksheet>
  symbols:
    main: http://schemas.openxmlformats.org/spreadsheetml/2006/main
    type: application/vnd.openxmlformats-officedocument.spreadsheetml
    second-type: ""
    second-sheet: ""
    second-relation: ""
    string: <si><t>$(phrase|xml)</t></si>
    city-string: <si><t>$(city)</t></si>
    city-index: ["12", "13", "14"]
    headings: <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c><c r="C1" t="s"><v>2</v></c><c r="D1" t="s"><v>3</v></c></row>
    rows: $(row*4..8 "")
    row: <row r="$(#1)"><c r="A$(=#1)"><v>$(1001..1999)</v></c>$(name-cell)$(city-cell)$(amount-cell)</row>
    name-cell: <c r="B$(=#1)" t="s"><v>$(4..11)</v></c>
    city-cell: <c r="C$(=#1)" t="s"><v>$(city-index~)</v></c>
    amount-cell: <c r="D$(=#1)"><v>$(amount)</v></c>
plain:
  orders: {}
sharedEdges: [wording, scripts, amounts]
edges:
  empty-cell: { symbols: { name-cell: ["", '<c r="B$(=#1)" t="s"><v>$(4..11)</v></c>'] } }
  inline-string: { symbols: { name-cell: '<c r="B$(=#1)" t="inlineStr"><is><t>$(phrase)</t></is></c>' } }
  boolean: { symbols: { name-cell: '<c r="B$(=#1)" t="b"><v>$(0..1)</v></c>' } }
  date: { symbols: { name-cell: '<c r="B$(=#1)" s="1"><v>$(44000..45500)</v></c>' } }
  formula: { symbols: { amount-cell: '<c r="D$(=#1)"><f>$(=amount)*10</f><v>$(=amount)0</v></c>' }, selectors: [amount] }
  many-rows: { symbols: { rows: $(row*110..130 "") } }
  two-sheets:
    files:
      xl/worksheets/sheet2.xml: >-
        $(xml)<worksheet xmlns="$(main)"><sheetData>$(headings)<row r="2"><c r="A2"><v>$(amount)</v></c><c r="B2" t="s"><v>4</v></c><c r="C2" t="s"><v>5</v></c><c r="D2"><v>$(amount)</v></c></row></sheetData></worksheet>
    symbols:
      second-type: <Override PartName="/xl/worksheets/sheet2.xml" ContentType="$(type).worksheet+xml"/>
      second-sheet: <sheet name="Returns" sheetId="2" r:id="rId2"/>
      second-relation: <Relationship Id="rId2" Type="$(relation)/worksheet" Target="worksheets/sheet2.xml"/>
