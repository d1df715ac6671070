# Made-up numbers. A checker says only yes or no, so the plain ones hold both answers.
version: 1
defaults: { extension: .txt, filters: [luhn-check], symbols: { four: "$(1000..9999)" } }
plain:
  starting-with-4: 400000$(100..999)$(100000..999999)
  starting-with-5: 555555$(100..999)$(100000..999999)
  wrong-check-digit: { text: "400000$(100..999)$(100000..999999)", filters: [near-miss] }
edgeDefaults: { on: [starting-with-4] }
edges:
  spaces: 4000 00$(10..99) $(four) $(100..999)
  hyphens: 4000-00$(10..99)-$(four)-$(100..999)
  fifteen-digits: 378282$(four)$(four)
  thirteen-digits: 422222$(100000..999999)
  nineteen-digits: 400000$(four)$(four)$(four)
  fifteen-digits-with-wrong-check-digit: { text: 378282$(four)$(four), filters: [near-miss] }
