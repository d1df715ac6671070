# Plain blocks start at their first address.
version: 1
defaults:
  extension: .txt
  symbols:
    net: "10.$(11..250).$(11..250)"
    aligned: ["16", "32", "48", "80", "96", "112", "144", "160", "176", "208", "224"]
plain:
  whole-octet: $(net).0/24
  half: $(net).128/25
  four-octets: 10.$(11..250).$(aligned).0/22
  quarter: $(net).64/26
  sixteen-octets: 10.$(11..250).$(aligned).0/20
  small: $(net).$(aligned)/28
edges:
  host-bits: $(net).$(1..250)/$(17..24)
  one-address: $(net).$(1..250)/32
  two-addresses: $(net).$(aligned)/31
  four-addresses: $(net).$(aligned)/30
  two-octets: 10.$(1..250).0.0/16
  home-network: 192.168.$(1..250).0/24
  one-octet: "10.0.0.0/8"
  version-6: 2001:db8:$(1000..9999)::/48
