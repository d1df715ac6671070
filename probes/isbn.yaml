# A checker says only yes or no, so the plain ones hold both answers.
version: 1
defaults: { extension: .txt, filters: [isbn-check] }
plain:
  thirteen: 9780$(10000000..99999999)
  other-group: 9781$(10000000..99999999)
  wrong-check-digit: { text: "9780$(10000000..99999999)", filters: [near-miss] }
edgeDefaults: { on: [thirteen] }
edges:
  ten: 0$(10000000..99999999)
  hyphens: 978-0-$(100..699)-$(10000..99999)-
  ten-with-x: "100000001"
  ten-with-wrong-check-digit: { text: "1$(10000000..99999999)", filters: [near-miss] }
  spaces: "978 0 $(100..699) $(10000..99999) "
  newer-prefix: 9798$(10000000..99999999)
