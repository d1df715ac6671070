version: 1
defaults: { extension: .txt, symbols: { at: "$(10..59) $(1..23)" } }
plain:
  daily: $(at) * * *
  weekly: $(at) * * $(1..5)
  monthly: $(at) $(2..28) * *
edges:
  step: "*/$(2..30) $(1..23) * * *"
  range: $(at) * * 1-5
  list: $(1..29),$(30..59) $(1..23) * * *
  sunday-as-0: $(at) * * 0
  sunday-as-7: $(at) * * 7
  names: $(at) * JAN MON
  day-and-weekday: $(at) $(2..28) * $(1..5)
  month-end: $(at) 31 * *
  every-minute: "* * * * *"
  nickname: "@daily"
