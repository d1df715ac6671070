# Plain dates are weekdays' and weekends' alike, past the 12th so that day and month cannot be mistaken.
version: 1
defaults: { extension: .txt }
plain:
  iso: $(day)
edges:
  leap-day: ["2024-02-29", "2020-02-29", "2000-02-29"]
  year-end: $(2010..2023)-12-31
  new-year: $(1990..2024)-01-01
  end-of-february: ["2023-02-28", "2024-02-28"]
  first-of-march: ["2024-03-01", "2023-03-01"]
  month-end: [$(2010..2024)-01-31, $(2010..2024)-04-30]
  early-in-month: $(2019..2024)-$(01..12)-$(02..09)
  clock-change: ["2024-03-10", "2024-10-27"]
  future: $(2031..2045)-$(01..12)-$(13..27)
  last-century: $(1971..1999)-$(01..12)-$(13..27)
  before-the-epoch: $(1940..1968)-$(01..12)-$(13..27)
