# Times rise, and no two levels, addresses, paths or messages occur equally often.
version: 1
defaults:
  extension: .log
  text: "$(line*15..28)\n"
  selectors: [ERROR, $(=noun), INFO]
  symbols:
    minute: $(#10):$(10..59)
    level: [INFO, ERROR, WARN, DEBUG]
    message:
      - Connection to $(ip) timed out
      - Loaded the $(phrase) in $(amount) ms
      - Failed to $(verb) the $(phrase)
      - User $(first|lower) $(verbed) the $(=noun)
      - Request from $(ip) for the $(phrase)
    status: ["200", "404", "500", "301"]
    method: [GET, POST]
    path: /$(noun)/$(noun)
plain:
  application:
    symbols: { line: $(=day) $(=10..23):$(minute) $(level~) $(message~) }
  access:
    symbols:
      line: >-
        $(ip~) - - [$(=13..27)/Feb/2024:$(=10..23):$(minute) +0000] "$(method~) $(path~) HTTP/1.1" $(status~) $(200..9000)
        "-" "Mozilla/5.0"
    selectors: ["404", GET]
  bracketed:
    symbols: { line: "$(=day)T$(=10..23):$(minute)Z [$(level~)] $(message~)" }
  json-lines:
    symbols: { line: '{"timestamp": "$(=day)T$(=10..23):$(minute)Z", "level": "$(level~)", "message": $(message~|json)}' }
  syslog:
    symbols:
      line: "Feb $(=13..27) $(=10..23):$(minute) $(=noun) sshd[$(1000..9000)]: $(outcome~) password for $(first~|lower) from $(ip~) port $(20000..60000) ssh2"
      outcome: [Failed, Accepted]
    selectors: [Failed]
sharedEdges: [line-ends, spacing]
edgeDefaults: { on: [application, access] }
edges:
  warning-spelt-out: { on: [application, bracketed], symbols: { level: [INFO, ERROR, WARNING, DEBUG] } }
  fatal-levels: { on: [application, bracketed], symbols: { level: [INFO, ERROR, FATAL, CRITICAL] } }
  lower-case-levels: { on: [application, json-lines], symbols: { level: [info, error, warn, ERROR] } }
  level-in-message: { on: [application, bracketed], symbols: { phrase: ERROR $(noun) } }
  no-errors: { symbols: { level: [INFO, DEBUG], status: ["200", "301"] } }
  ansi-colour: { on: [application], symbols: { level: ["\e[32mINFO\e[0m", "\e[31mERROR\e[0m", "\e[1;33mWARN\e[0m"] } }
  accents: { on: [application], symbols: { phrase: café $(noun) } }
  milliseconds: { on: [application, bracketed], symbols: { minute: $(#10):$(10..59).$(100..999) } }
  stack-trace:
    on: [application]
    text: "$(line*6..9)\nTraceback (most recent call last):\n  File \"$(noun).py\", line $(amount), in $(verb)\nValueError: $(phrase)\n$(line*6..9)\n"
  ipv6: { symbols: { ip: ["2001:db8::$(10..99)", 192.0.2.$(10..250), 203.0.113.$(10..250)] } }
  query-in-path: { on: [access], symbols: { path: "/$(=noun)?page=$(2..90)" } }
  other-statuses: { on: [access], symbols: { status: ["201", "403", "502", "503", "304"] } }
  several-days:
    on: [application]
    text: "$(line*15..20)\n"
    symbols: { line: 2024-03-$(#10) $(10..23):$(10..59):$(10..59) $(level~) $(message~) }
