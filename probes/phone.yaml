# From the ranges that are reserved for fiction.
version: 1
defaults: { extension: .txt }
plain:
  international: +1$(201..989)555$(0100..0199)
edges:
  hyphens: $(phone)
  brackets: ($(201..989)) 555-$(0100..0199)
  spaces: +1 $(201..989) 555 $(0100..0199)
  dots: $(201..989).555.$(0100..0199)
  digits-only: $(201..989)555$(0100..0199)
  british: +44 20 7946 0$(100..999)
  trunk-zero: 020 7946 0$(100..999)
