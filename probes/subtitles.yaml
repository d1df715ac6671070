version: 1
defaults:
  extension: .srt
  text: $(cue*4..9)
  selectors: [$(=noun)]
  symbols:
    cue: "$(#0)\n$(hour):$(=#10):$(10..29)$(mark)$(100..999) --> $(hour):$(=#10):$(30..49)$(mark)$(100..999)\n$(speech)\n"
    speech: $(sentence)
    hour: "00"
    mark: ","
plain:
  srt: {}
sharedEdges: [line-ends, wording, scripts]
edges:
  two-lines: { symbols: { speech: "$(clause)\n$(sentence)" } }
  italics: { symbols: { speech: <i>$(sentence)</i> } }
  number-as-speech: { symbols: { speech: [$(amount), $(sentence)] } }
  past-an-hour: { symbols: { hour: "01" } }
  webvtt: { extension: .vtt, text: "WEBVTT\n\n$(cue*4..9)", symbols: { mark: . } }
