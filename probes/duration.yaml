version: 1
defaults: { extension: .txt }
plain:
  hours-and-minutes: $(2..23)h$(11..59)m
  with-seconds: $(2..23)h$(11..59)m$(11..59)s
  minutes-and-seconds: $(11..59)m$(11..59)s
edges:
  seconds: $(2..900)s
  minutes: $(2..900)m
  hours: $(2..400)h
  days: $(2..400)d
  days-and-hours: $(2..30)d$(1..23)h
  spaces: $(2..23)h $(2..59)m
  overflowing-minutes: $(1..9)h$(60..99)m
  fraction: $(1..99).5h
  zero: 0s
