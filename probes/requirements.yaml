version: 1
defaults:
  extension: .txt
  text: "$(requirement*4..9)\n"
  symbols:
    requirement: $(library)==$(release)
    release: $(1..9).$(0..20).$(0..9)
    library: [requests, flask, numpy, pandas, click, django, pytest, rich, httpx, pillow, scipy, celery]
plain:
  pinned: {}
  partly-pinned: { symbols: { requirement: [$(library)==$(release), $(library)>=$(release), $(library)] } }
sharedEdges: [line-ends, spacing]
edges:
  comments: "# $(clause)\n$(requirement*3..6)  # $(phrase)\n"
  range: { symbols: { requirement: ["$(library)>=$(release),<10", $(library)~=$(release)] } }
  extras: { symbols: { requirement: "$(library)[$(noun)]==$(release)" } }
  marker: { symbols: { requirement: '$(library)==$(release); python_version >= "3.9"' } }
  upper-case: { symbols: { requirement: $(library|capital)==$(release) } }
  spaces: { symbols: { requirement: $(library) == $(release) } }
  include: "-r base.txt\n$(requirement*3..6)\n"
