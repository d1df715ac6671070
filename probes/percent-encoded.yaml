version: 1
defaults: { extension: .txt, filters: [percent] }
plain:
  words: $(phrase) $(noun)
  reserved: $(noun)/$(noun)?$(noun)=$(amount)
edges:
  accents: café $(phrase)
  plus-for-space: { text: $(phrase) $(noun), filters: [plus-for-space] }
  plus-sign: $(noun)+$(noun) $(amount)
  percent-sign: $(10..99)% $(noun)
  ampersand: $(noun) & $(noun)
  lower-case: { text: $(noun)/$(noun), filters: [lower] }
  emoji: $(phrase) 🚀
  address: $(url)
