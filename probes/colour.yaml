version: 1
defaults: { extension: .txt, symbols: { channel: '$(hex-digit*2..2 "")', bright: "$(2..9)$(hex-digit)" } }
plain:
  hex: '#$(bright)$(bright)$(bright)'
leadingEdges: [no-hash]
edges:
  no-hash: $(bright)$(bright)$(bright)
  upper-case: '#A$(hex-digit|upper*5..5 "")'
  short: '#$(hex-digit*3..3 "")'
  leading-zero: "#0$(hex-digit)$(channel)0$(hex-digit)"
  light: "#f$(hex-digit)e$(hex-digit)d$(hex-digit)"
  grey: ["#808080", "#333333"]
  black: "#000000"
  white: "#ffffff"
  primary: ["#ff0000", "#00ff00", "#0000ff"]
