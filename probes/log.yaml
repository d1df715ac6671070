# Times rise, and no two levels, addresses, paths or messages occur equally often.
version: 1
defaults:
  extension: .log
  text: "$(line*21..34)\n"
  selectors: [ERROR, $(=noun), INFO]
  symbols:
    minute: $(#10):$(10..59)
    # A level, then its message. `before` and `between` lay the two out.
    event:
      - $(before)$(error)$(between)Connection to $(ip) timed out
      - $(before)$(error)$(between)Failed to $(verb) the $(phrase)
      - $(before)$(error)$(between)The $(=noun) is not responding
      - $(before)$(warning)$(between)Slow request from $(ip) took $(amount) ms
      - $(before)$(info)$(between)User $(first|lower) $(verbed) the $(phrase)
      - $(before)$(debug)$(between)Loaded the $(phrase)
    before: ""
    between: " "
    error: ERROR
    warning: WARN
    info: INFO
    debug: DEBUG
    status: ["200", "404", "500", "301"]
    method: [GET, POST]
    path: /$(noun)/$(noun)
plain:
  application:
    symbols: { line: $(=day) $(=10..23):$(minute) $(event~) }
  access:
    symbols:
      line: >-
        $(ip~) - - [$(=13..27)/Feb/2024:$(=10..23):$(minute) +0000] "$(method~) $(path~) HTTP/1.1" $(status~) $(200..9000)
        "-" "Mozilla/5.0"
    selectors: ["404", GET]
  bracketed:
    symbols: { line: "$(=day)T$(=10..23):$(minute)Z $(event~)", before: "[", between: "] " }
  json-lines:
    symbols:
      line: '{"timestamp": "$(=day)T$(=10..23):$(minute)Z", $(event~)"}'
      before: '"level": "'
      between: '", "message": "'
  syslog:
    symbols:
      line: "Feb $(=13..27) $(=10..23):$(minute) $(=noun) sshd[$(1000..9000)]: $(outcome~) password for $(first~|lower) from $(ip~) port $(20000..60000) ssh2"
      outcome: [Failed, Accepted]
    selectors: [Failed]
sharedEdges: [line-ends, spacing]
edgeDefaults: { on: [application, access] }
edges:
  warning-spelt-out: { on: [application, bracketed], symbols: { warning: WARNING } }
  fatal-levels: { on: [application, bracketed], symbols: { error: [ERROR, FATAL, CRITICAL] } }
  lower-case-levels: { on: [application, json-lines], symbols: { error: [error, ERROR], warning: warn, info: info } }
  level-in-message: { on: [application, bracketed], symbols: { phrase: ERROR $(noun) } }
  no-errors: { symbols: { error: INFO, warning: DEBUG, status: ["200", "301"] } }
  ansi-colour: { on: [application], symbols: { info: "\e[32mINFO\e[0m", error: "\e[31mERROR\e[0m", warning: "\e[1;33mWARN\e[0m" } }
  accents: { on: [application], symbols: { phrase: café $(noun) } }
  milliseconds: { on: [application, bracketed], symbols: { minute: $(#10):$(10..59).$(100..999) } }
  stack-trace:
    on: [application]
    text: "$(line*10..14)\nTraceback (most recent call last):\n  File \"$(noun).py\", line $(amount), in $(verb)\nValueError: $(phrase)\n$(line*10..14)\n"
  ipv6: { symbols: { ip: ["2001:db8::$(10..99)", 192.0.2.$(10..250), 203.0.113.$(10..250)] } }
  query-in-path: { on: [access], symbols: { path: "/$(=noun)?page=$(2..90)" } }
  other-statuses: { on: [access], symbols: { status: ["201", "403", "502", "503", "304"] } }
  several-days:
    on: [application]
    text: "$(line*21..21)\n"
    symbols: { line: 2024-03-$(#10) $(10..23):$(10..59):$(10..59) $(event~) }
