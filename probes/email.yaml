version: 1
defaults: { extension: .txt }
plain:
  address: $(first|lower)$(last|lower)@$(domain)
edges:
  dot: $(first|lower).$(last|lower)@$(domain)
  plus-tag: $(first|lower)+$(noun)@$(domain)
  subdomain: $(first|lower)@$(noun).$(domain)
  upper-case: $(first)$(last)@Example.COM
  digits: $(first|lower)$(amount)@$(domain)
  hyphen: $(first|lower)-$(last|lower)@$(domain)
  underscore: $(first|lower)_$(last|lower)@$(domain)
