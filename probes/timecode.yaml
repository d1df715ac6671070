# Hours, minutes and seconds: a time of day, or a length of time.
version: 1
defaults: { extension: .txt }
plain:
  full: $(10..23):$(10..59):$(10..59)
edges:
  leading-zeros: $(01..07):$(01..07):$(01..07)
  eight-and-nine: ["08:09:08", "01:08:09"]
  under-an-hour: 00:$(10..59):$(10..59)
  over-a-day: $(24..99):$(10..59):$(10..59)
  no-leading-zero: $(1..9):$(10..59):$(10..59)
  no-hours: $(10..59):$(10..59)
  zero: "00:00:00"
  last-second: "23:59:59"
