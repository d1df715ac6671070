version: 1
defaults: { extension: .txt }
plain:
  page: /$(noun)/$(adjective)-$(noun)
  item: /$(noun)/$(noun)/$(amount)
edges:
  trailing-slash: /$(noun)/$(noun)/
  file-name: /$(noun)/$(noun).css
  query: /$(noun)?page=$(2..90)
  percent-escape: /$(adjective)%20$(noun)
  upper-case: /$(noun|capital)/$(noun|capital)
  one-part: /$(noun)$(amount)
  root: /
