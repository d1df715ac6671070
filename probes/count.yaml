# The plain ones are unlikely to be constants in a skill, so they can be traced through its effects.
version: 1
defaults: { extension: .txt }
plain:
  two-digits: ["34", "23", "78", "37", "46", "57", "41", "68", "17", "53", "19", "26", "38", "13", "29", "58", "61",
    "62", "43", "47", "67", "71", "73", "74", "76", "79", "82", "83", "86", "87", "89", "91", "93", "94", "97", "59"]
edges:
  one: "1"
  two: "2"
  # Where units roll over: into hours and days, into kilobytes and megabytes.
  every-magnitude: ["4321", "93784", "487", "612345", "7654321", "86753091", "1234567891"]
  one-digit: ["3", "5", "4", "7", "6", "8", "9"]
  round: ["10", "100", "20", "30", "50", "60", "90", "12", "15", "24", "25", "120", "200", "500"]
  past-a-round-number: ["11", "31", "51", "101", "366"]
  large: ["256", "365", "999", "1000", "1024", "1440", "3600"]
