version: 1
defaults:
  selectors: [$(=verb)_$(=noun), TODO]
  symbols:
    marker: "TODO:"
    python-function: |-
      def $(verb)_$(noun)(items, limit):
          total = $(amount)
          for item in items:
              if item > limit:
                  total += item
          return total
    script-function: |-
      function $(verb)$(noun|capital)(items, limit) {
        let total = $(amount);
        for (const item of items) {
          if (item > limit) {
            total += item;
          }
        }
        return total;
      }
    python-block: $(python-line)
    script-block: $(script-line)
plain:
  python:
    extension: .py
    text: |
      import os
      import json
      # $(marker) $(verb) the $(phrase)
      $(python-function*1..3)
      class $(noun|capital):
          def $(verb)(self):
              return os.environ.get("$(noun|upper)_HOME")
      $(python-block)
      def $(=verb)_$(=noun)(name):
          # FIXME: $(verb) the $(phrase)
          print("$(noun)", name)
          return json.dumps(name)
      $(python-line*1..4)
  javascript:
    extension: .js
    text: |
      const fs = require("fs");
      // $(marker) $(verb) the $(phrase)
      $(script-function*1..3)
      $(script-block)
      function $(=verb)_$(=noun)(name) {
        // FIXME: $(verb) the $(phrase)
        console.log("$(noun)", process.env.$(noun|upper)_HOME);
        return fs.existsSync(name);
      }
      $(script-line*1..4)
      module.exports = { $(=verb)_$(=noun) };
  typescript:
    extension: .ts
    text: |
      import path from "path";
      export interface $(noun|capital) {
        name: string;
        $(noun): number;
      }
      // $(marker) $(verb) the $(phrase)
      export function $(=verb)_$(=noun)(name: string): string {
        return path.join("$(noun)", name);
      }
      $(script-line*2..5)
  shell:
    extension: .sh
    text: |
      #!/bin/sh
      set -eu
      # $(marker) $(verb) the $(phrase)
      $(=verb)_$(=noun)() {
        echo "$(noun) $1"
      }
      $(=verb)_$(=noun) $(amount)
sharedEdges: [line-ends, spacing]
edgeDefaults: { on: [python, javascript] }
edges:
  lower-case-marker: { symbols: { marker: "todo:" } }
  marker-with-name: { symbols: { marker: "TODO($(first|lower)):" } }
  other-markers: { symbols: { marker: ["HACK:", "XXX:"] } }
  accents: { symbols: { phrase: café $(noun) } }
  block-comment:
    symbols: { python-block: "\"\"\"\n$(sentence*2..3)\n\"\"\"", script-block: "/*\n$(sentence*2..3)\n*/" }
  trailing-comment:
    symbols: { python-block: "limit = $(amount)  # $(clause)", script-block: "let limit = $(amount); // $(clause)" }
  comment-sign-in-string:
    symbols: { python-block: 'link = "$(url)#$(noun)"', script-block: 'let link = "$(url)";' }
  async-function:
    symbols:
      python-block: "async def $(verb)_$(noun)():\n    return $(amount)"
      script-block: "async function $(verb)$(noun|capital)() {\n  return $(amount);\n}"
  anonymous-function:
    symbols: { python-block: "double = lambda value: value * 2", script-block: "const double = (value) => value * 2;" }
  named-import:
    symbols: { python-block: from pathlib import Path, script-block: 'const { join } = require("node:path");' }
  tab-indent:
    symbols: { python-block: "if True:\n\tlimit = $(amount)", script-block: "if (true) {\n\tlet limit = $(amount);\n}" }
  long-line:
    symbols: { python-block: 'note = "$(sentence*4..4 " ")"', script-block: 'let note = "$(sentence*4..4 " ")";' }
