version: 1
defaults:
  extension: .sql
  text: "$(query*2..4)\n"
  selectors: [$(=noun), amount]
  symbols:
    query:
      - SELECT name, amount FROM $(=noun) WHERE amount > $(amount) ORDER BY name;
      - INSERT INTO $(noun) (name, amount) VALUES ($(phrase|sql), $(amount));
      - UPDATE $(noun) SET name = $(phrase|sql) WHERE id = $(amount);
      - CREATE TABLE $(noun) (id INTEGER PRIMARY KEY, name TEXT, amount INTEGER);
plain:
  one-query: "SELECT name, amount FROM $(=noun) WHERE name = $(phrase|sql) LIMIT $(amount);\n"
  statements: "$(query*4..4)\n"
sharedEdges: [line-ends, wording]
edges:
  lower-case: { filters: [lower] }
  join: "SELECT a.name, COUNT(*)\nFROM $(=noun) a\nLEFT JOIN $(noun) b ON b.id = a.id\nGROUP BY a.name;\n"
  comments: "-- $(clause)\n$(query)\n/* from $(noun) */\n$(query)\n"
  subquery: "SELECT * FROM $(=noun) WHERE id IN (SELECT id FROM $(noun));\n"
  semicolon-in-string: { symbols: { phrase: $(noun); $(noun) } }
  delete-all: "DELETE FROM $(=noun);\nDROP TABLE $(noun);\n"
