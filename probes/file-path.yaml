# The name of a file as a value. No such file exists.
version: 1
defaults: { extension: .txt }
plain:
  relative: $(noun)/$(noun)/$(noun).txt
  absolute: /srv/$(noun)/$(noun).csv
edges:
  two-extensions: $(noun)/$(noun).tar.gz
  no-extension: $(noun)/$(noun)
  hidden: $(noun)/.$(noun)
  spaces: $(noun)/$(phrase).txt
  dots: ./$(noun)/../$(noun)/$(noun).txt
  trailing-slash: $(noun)/$(noun)/
  name-only: $(noun)-$(amount).md
  upper-case: $(noun|capital)/$(noun|upper).TXT
