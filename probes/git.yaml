# A history, one step to a line:
#   add;PATH;LINE                 appends a line and stages it      edit;PATH;LINE    appends one, unstaged
#   remove;PATH                   stages a removal                  switch;BRANCH     creates it if need be
#   commit;AUTHOR;MESSAGE         merge;AUTHOR;MESSAGE;BRANCH       tag;NAME[;TAGGER]
# No two authors have made the same number of commits.
version: 1
defaults:
  build: git
  selectors: [main, v1.0.0, README.md, HEAD~2, $(=noun)]
  text: |
    add;README.md;# $(phrase|title)
    add;package.json;{ "name": "$(noun)", "version": "1.0.0" }
    add;src/main.py;# TODO: $(verb) the $(phrase)
    commit;$(=lead);feat: start the project
    $(lead-change*2..2)
    tag;v1.0.0
    $(lead-change*2..3)
    $(change*3..4)
    switch;$(=noun)
    switch;main
    $(lead-change)
    $(ending)
  symbols:
    lead: $(=first) $(last) <$(=first|lower)@example.com>
    author: ["Noor Quill <noor@example.org>", "Wes Yardley <wes@example.net>"]
    message: ["feat: add the $(phrase)", "fix: $(verb) the $(phrase)", "docs: describe the $(phrase)", "chore: $(verb) the $(noun)", "feat: $(verb) the $(noun)"]
    addition: ["add;src/main.py;$(noun) = $(amount)", "add;src/main.py;print($(amount))\\nprint($(amount))", "add;README.md;$(sentence)", "add;src/util.js;console.log($(amount))"]
    lead-change: "$(addition)\ncommit;$(=lead);$(message)"
    change: "$(addition)\ncommit;$(author~);$(message)"
    ending: switch;main
plain:
  clean: {}
  released: { symbols: { ending: "tag;v1.$(1..9).0\n$(lead-change)" } }
  # Tools that describe a change need one to describe.
  staged: { symbols: { ending: "add;src/main.py;$(noun) = $(amount)" } }
  modified: { symbols: { ending: edit;README.md;$(sentence) } }
edgeDefaults: { on: [clean] }
edges:
  merge-commit:
    symbols:
      ending: "switch;topic\nadd;topic.txt;$(sentence)\ncommit;$(=lead);$(message)\nswitch;main\n$(lead-change)\nmerge;$(=lead);Merge branch 'topic';topic"
  unmerged-branch: { symbols: { ending: "switch;topic\n$(lead-change*2..2)\nswitch;main" } }
  on-a-branch: { symbols: { ending: "switch;feature/$(noun)\n$(lead-change*2..2)" } }
  untracked-file: { symbols: { ending: edit;$(noun).txt;$(sentence) } }
  author-with-two-addresses: { symbols: { author: ["Noor Quill <noor@example.org>", "Noor Quill <quill@example.net>"] } }
  accented-author: { symbols: { author: ["Zoë Muñoz <zoe@example.org>", "Wes Yardley <wes@example.net>"] } }
  bot-author: { symbols: { author: ["updater[bot] <bot@example.org>", "Wes Yardley <wes@example.net>"] } }
  message-body: { symbols: { message: 'fix: $(verb) the $(noun)\n\n$(sentence)' } }
  scoped-messages: { symbols: { message: ["feat($(noun)): add the $(phrase)", "fix($(noun)): $(verb) the $(phrase)"] } }
  breaking-change: { symbols: { ending: "$(addition)\ncommit;$(=lead);feat!: drop the $(phrase)" } }
  free-form-messages: { symbols: { message: $(verb|capital) the $(phrase) } }
  removed-file: { symbols: { ending: "remove;package.json\ncommit;$(=lead);chore: remove the manifest" } }
  annotated-tag: { symbols: { ending: "tag;v1.10.0;$(=lead)\n$(lead-change)" } }
  space-in-name: { symbols: { ending: "add;$(phrase).txt;$(sentence)\ncommit;$(=lead);$(message)" } }
  long-history: { symbols: { ending: $(lead-change*14..16) } }
