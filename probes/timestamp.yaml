version: 1
defaults: { extension: .txt, symbols: { clock: "$(13..22):$(10..59):$(10..59)" } }
plain:
  utc: $(day)T$(clock)Z
edges:
  offset: $(day)T$(clock)+02:00
  no-zone: $(day)T$(clock)
  offset-into-next-day: $(day)T23:$(10..59):00-05:00
  half-hour-offset: $(day)T$(clock)+05:30
  milliseconds: $(day)T$(clock).$(101..999)Z
  space: $(day) $(clock)
  midnight: $(day)T00:00:00Z
  leap-day: 2024-02-29T$(clock)Z
  year-end: $(1980..2023)-12-31T23:59:$(10..59)Z
