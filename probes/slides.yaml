# The parts of a PowerPoint deck of two slides; "three-slides" adds one.
version: 1
defaults:
  build: zip
  extension: .pptx
  selectors: [$(=noun), "1"]
  files:
    "[Content_Types].xml": >-
      $(xml)<Types xmlns="$(package)/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/><Override PartName="/ppt/presentation.xml" ContentType="$(type).presentation.main+xml"/><Override PartName="/ppt/slideMasters/slideMaster1.xml" ContentType="$(type).slideMaster+xml"/><Override PartName="/ppt/slideLayouts/slideLayout1.xml" ContentType="$(type).slideLayout+xml"/><Override PartName="/ppt/slides/slide1.xml" ContentType="$(type).slide+xml"/><Override PartName="/ppt/slides/slide2.xml" ContentType="$(type).slide+xml"/>$(third-type)</Types>
    _rels/.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/officeDocument" Target="ppt/presentation.xml"/></Relationships>
    ppt/presentation.xml: >-
      $(xml)<p:presentation $(names)><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId9"/></p:sldMasterIdLst><p:sldIdLst>$(order)$(third-id)</p:sldIdLst><p:sldSz cx="9144000" cy="6858000"/><p:notesSz cx="6858000" cy="9144000"/></p:presentation>
    ppt/_rels/presentation.xml.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId9" Type="$(relation)/slideMaster" Target="slideMasters/slideMaster1.xml"/><Relationship Id="rId1" Type="$(relation)/slide" Target="slides/slide1.xml"/><Relationship Id="rId2" Type="$(relation)/slide" Target="slides/slide2.xml"/>$(third-relation)</Relationships>
    ppt/slideMasters/slideMaster1.xml: >-
      $(xml)<p:sldMaster $(names)><p:cSld><p:spTree>$(group)</p:spTree></p:cSld><p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/><p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst></p:sldMaster>
    ppt/slideMasters/_rels/slideMaster1.xml.rels: $(to-layout)
    ppt/slideLayouts/slideLayout1.xml: $(xml)<p:sldLayout $(names)><p:cSld name="Title and Content"><p:spTree>$(group)</p:spTree></p:cSld></p:sldLayout>
    ppt/slideLayouts/_rels/slideLayout1.xml.rels: >-
      $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/slideMaster" Target="../slideMasters/slideMaster1.xml"/></Relationships>
    ppt/slides/slide1.xml: $(slide)
    ppt/slides/_rels/slide1.xml.rels: $(to-layout)
    ppt/slides/slide2.xml: $(slide)
    ppt/slides/_rels/slide2.xml.rels: $(to-layout)
  symbols:
    type: application/vnd.openxmlformats-officedocument.presentationml
    names: xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="$(relation)" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main"
    order: <p:sldId id="256" r:id="rId1"/><p:sldId id="257" r:id="rId2"/>
    third-type: ""
    third-id: ""
    third-relation: ""
    to-layout: $(xml)<Relationships xmlns="$(package)/relationships"><Relationship Id="rId1" Type="$(relation)/slideLayout" Target="../slideLayouts/slideLayout1.xml"/></Relationships>
    group: <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
    point: <a:p><a:r><a:t>$(clause|xml)</a:t></a:r></a:p>
    slide: >-
      $(xml)<p:sld $(names)><p:cSld><p:spTree>$(group)<p:sp><p:nvSpPr><p:cNvPr id="2" name="Title"/><p:cNvSpPr/><p:nvPr><p:ph type="title"/></p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="457200" y="274320"/><a:ext cx="8229600" cy="1143000"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/><a:p><a:r><a:t>$(phrase|title|xml) $(=noun)</a:t></a:r></a:p></p:txBody></p:sp><p:sp><p:nvSpPr><p:cNvPr id="3" name="Content"/><p:cNvSpPr/><p:nvPr><p:ph idx="1"/></p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="457200" y="1600200"/><a:ext cx="8229600" cy="4525963"/></a:xfrm></p:spPr><p:txBody><a:bodyPr/>$(point*2..4 "")</p:txBody></p:sp></p:spTree></p:cSld></p:sld>
plain:
  two-slides: {}
  three-slides:
    files:
      ppt/slides/slide3.xml: $(slide)
      ppt/slides/_rels/slide3.xml.rels: $(to-layout)
    symbols:
      third-type: <Override PartName="/ppt/slides/slide3.xml" ContentType="$(type).slide+xml"/>
      third-id: <p:sldId id="258" r:id="rId3"/>
      third-relation: <Relationship Id="rId3" Type="$(relation)/slide" Target="slides/slide3.xml"/>
sharedEdges: [wording, scripts]
edges:
  reordered: { symbols: { order: '<p:sldId id="257" r:id="rId2"/><p:sldId id="256" r:id="rId1"/>' } }
  split-runs: { symbols: { point: '<a:p><a:r><a:rPr b="1"/><a:t>$(adjective|capital)</a:t></a:r><a:r><a:t>ly $(verbed)</a:t></a:r></a:p>' } }
  empty-paragraph: { symbols: { point: [<a:p/>, <a:p><a:r><a:t>$(clause)</a:t></a:r></a:p>] } }
