version: 1
defaults: { extension: .txt }
plain:
  subdomain: $(noun)$(amount).$(domain)
edges:
  bare: [example.com, example.org]
  www: www.$(noun).$(domain)
  hyphen: $(adjective)-$(noun).$(domain)
  deep: $(noun).$(noun).$(noun).$(domain)
  upper-case: $(noun|capital)$(amount).Example.COM
  final-dot: $(noun)$(amount).$(domain).
