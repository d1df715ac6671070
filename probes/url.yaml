version: 1
defaults: { extension: .txt }
plain:
  page: $(url)
  short: https://$(domain)/$(noun)$(amount)
  deep: https://$(noun).$(domain)/$(noun)/$(noun)/$(amount)
leadingEdges: [query, tracking-parameters, fragment]
edges:
  query: https://$(domain)/$(noun)?$(noun)=$(adjective)&page=$(2..90)
  port: https://$(noun).$(domain):8443/$(noun)
  fragment: $(url)#$(noun)
  http: http://$(noun).$(domain)/$(noun)
  percent-escape: https://$(domain)/$(adjective)%20$(noun)/caf%C3%A9
  trailing-slash: $(url)/
  no-path: https://$(noun).$(domain)
  www: https://www.$(domain)/$(noun)/$(noun)
  file-name: https://$(domain)/$(noun)/$(noun).html
  tracking-parameters: $(url)?utm_source=$(noun)&utm_medium=email&id=$(amount)
  click-id: $(url)?$(noun)=$(amount)&gclid=$(noun)$(amount)&fbclid=$(amount)
  repeated-parameter: $(url)?tag=$(noun)&tag=$(noun)
  escaped-query: $(url)?q=$(adjective)+$(noun)%26more
  default-port: https://$(domain):443/$(noun)/$(noun)
  upper-case: https://$(noun|capital).Example.COM/$(noun|capital)
  subdomains: https://$(noun).$(noun).$(domain)/$(noun)
