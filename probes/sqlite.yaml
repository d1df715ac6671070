version: 1
defaults:
  build: sqlite
  extension: .db
  selectors: [orders, users, SELECT name FROM orders, amount]
  text: |
    CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT);
    INSERT INTO users (name, email) VALUES $(user*3..5 ", ");
    CREATE TABLE orders (id INTEGER PRIMARY KEY, name TEXT, city TEXT, amount NUMERIC);
    INSERT INTO orders (name, city, amount) VALUES $(order*6..14 ", ");
    $(statement)
  symbols:
    user: ('$(person)', '$(email)')
    order: ($(value), '$(city~)', $(amount))
    value: $(phrase|sql)
    statement: ""
plain:
  shop: {}
  three-tables: { symbols: { statement: "CREATE TABLE $(=noun)_notes (body TEXT); INSERT INTO $(=noun)_notes VALUES ('$(noun)');" } }
sharedEdges: [wording, scripts, amounts]
edges:
  "null": { symbols: { value: ["NULL", $(phrase|sql)] } }
  empty-table: { symbols: { statement: CREATE TABLE drafts (body TEXT); }, selectors: [drafts] }
  view: { symbols: { statement: CREATE VIEW names AS SELECT name FROM users; } }
  index: { symbols: { statement: CREATE INDEX by_city ON orders (city); } }
  autoincrement: { symbols: { statement: "CREATE TABLE events (id INTEGER PRIMARY KEY AUTOINCREMENT); INSERT INTO events VALUES (7);" } }
  space-in-table-name: { symbols: { statement: 'CREATE TABLE "line items" (amount); INSERT INTO "line items" VALUES ($(amount));' }, selectors: [line items] }
  sqlite-extension: { extension: .sqlite }
