# Made-up accounts. A checker says only yes or no, so the plain ones hold both answers.
version: 1
defaults: { extension: .txt, filters: [iban-check], symbols: { eight: "$(10000000..99999999)" } }
plain:
  german: DE0000000000$(10..99)$(eight)
  british: GB00TEST$(100000..999999)$(eight)
  wrong-check-digits: { text: "DE0000000000$(10..99)$(eight)", filters: [near-miss] }
edges:
  spaces: { filters: [groups-of-four] }
  lower-case: { filters: [lower] }
  dutch: NL00TEST01$(eight)
  austrian: AT0000000$(100..999)$(eight)
