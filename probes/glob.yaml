version: 1
defaults: { extension: .txt }
plain:
  extension: ["*.py", "*.md", "*.js", "*.txt", "*.json", "src/*.py", "docs/*.md", "src/*.js"]
  prefix: ["m*", "m*e*", "m*n.*", "t*", "t*e*", "t*n.*", "src/*", "src/*e*", "src/*n.*", "docs/g*",
    "docs/g*e*", "docs/g*n.*", "tests/test_*", "tests/test_*e*", "tests/test_*n.*", "notes/*", "notes/*e*", "notes/*n.*", "web/*", "web/*e*",
    "web/*n.*"]
edges:
  any-depth: ["**/*.py", "**/*.md", "src/**/*.js", "docs/**"]
  one-character: $(noun)$(amount)?.txt
  class: "[a-m]*$(noun)$(amount).py"
  braces: "{$(noun),$(noun)}*.{js,py}"
  hidden: ".*"
  upper-case: "*.TXT"
  everything: "*"
