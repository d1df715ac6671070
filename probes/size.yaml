version: 1
defaults: { extension: .txt }
plain:
  megabytes: $(11..999)MB
  kilobytes: $(11..980)KB
  gigabytes: $(11..980)GB
edges:
  binary-unit: $(2..980)MiB
  space: $(2..980) MB
  fraction: $(1..99).$(1..9)GB
  lower-case: $(2..980)kb
  one-letter: $(2..980)M
  bytes: $(2..980)B
  terabytes: $(2..980)TB
  round: [1024KB, 1000KB, 0B]
