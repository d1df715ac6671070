# Width, height and type. Plain images are never square, so that a tool cannot swap the two unseen.
version: 1
defaults: { build: image, extension: .png }
plain:
  rgb: $(97..160) $(41..90) rgb
  rgba: $(41..90) $(97..160) rgba
  grey: $(97..160) $(41..90) grey
  tall-rgb: $(41..90) $(97..160) rgb
edges:
  jpeg: { text: $(97..160) $(41..90) jpeg, extension: .jpg }
  palette: $(97..160) $(41..90) palette
  wide: $(1030..1300) $(12..30) rgb
  gif: { text: $(97..160) $(41..90) gif, extension: .gif }
  square: $(=41..160) $(=41..160) rgb
  grey-alpha: $(97..160) $(41..90) grey-alpha
  tiny: $(2..7) $(2..7) rgba
  tall: $(12..30) $(300..600) rgb
  long-jpeg-extension: { text: $(41..90) $(97..160) jpeg, extension: .jpeg }
  upper-case-extension: { text: $(97..160) $(41..90) rgb, extension: .PNG }
