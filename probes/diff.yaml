version: 1
defaults:
  extension: .diff
  text: $(change*2..4 "")
  symbols:
    change: $(header)$(hunk)
    header: "diff --git a/$(#0)-$(=noun).txt b/$(=#0)-$(=noun).txt\n--- a/$(=#0)-$(=noun).txt\n+++ b/$(=#0)-$(=noun).txt\n"
    line: $(clause)
    hunk:
      - "@@ -1,3 +1,4 @@\n $(line)\n-$(line)\n+$(line)\n+$(line)\n $(line)\n"
      - "@@ -1,2 +1,5 @@\n $(line)\n+$(line)\n+$(line)\n+$(line)\n $(line)\n"
      - "@@ -1,4 +1,3 @@\n $(line)\n-$(line)\n-$(line)\n+$(line)\n $(line)\n"
plain:
  edits: {}
sharedEdges: [wording]
edges:
  new-file: "$(change)diff --git a/notes.md b/notes.md\nnew file mode 100644\n--- /dev/null\n+++ b/notes.md\n@@ -0,0 +1 @@\n+$(line)\n"
  deleted-file: "$(change)diff --git a/notes.md b/notes.md\ndeleted file mode 100644\n--- a/notes.md\n+++ /dev/null\n@@ -1 +0,0 @@\n-$(line)\n"
  renamed-file: "$(change)diff --git a/old.md b/new.md\nsimilarity index 100%\nrename from old.md\nrename to new.md\n"
  two-hunks: "$(change)@@ -20,3 +20,3 @@\n $(line)\n-$(line)\n+$(line)\n $(line)\n"
  lines-like-headers: { symbols: { line: ["-- $(phrase)", "++ $(phrase)"] } }
  no-final-newline: "$(change)\\ No newline at end of file\n"
