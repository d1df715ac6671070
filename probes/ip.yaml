# From the ranges that are reserved for examples and for private networks.
version: 1
defaults: { extension: .txt }
plain:
  public: $(ip)
  private: 10.$(11..250).$(11..250).$(11..250)
edges:
  home-network: 192.168.$(1..250).$(2..250)
  middle-private-range: 172.$(16..31).$(1..250).$(2..250)
  single-digits: 10.$(1..9).$(1..9).$(1..9)
  last-octet-zero: 10.$(1..250).$(1..250).0
  last-octet-full: 10.$(1..250).$(1..250).255
  loopback: "127.0.0.1"
  version-6: 2001:db8::$(1..9)$(hex-digit*3..3 "")
  version-6-in-full: 2001:0db8:0000:0000:0000:00$(10..99):0000:$(hex-digit*4..4 "")
