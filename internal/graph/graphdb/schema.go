// Package graphdb stores a graph in SQLite and reads it back.
//
// # Format
//
// The views nodes and edges are public. The tables are private, and mirror the
// types of package graph, where each field and each stored number is described.
// Keys count from 1, and zero means none. Lines and columns count from 1, and a
// column counts Unicode code points.
//
// A file's symbols have the keys files.symbol to files.last_symbol, in source
// order, the first standing for the file itself. A dependency's symbol has file
// zero and names its package in symbols.external.
//
// The table occurrences is ordered by position. The table postings holds the
// same rows by symbol, packed as postings.go describes, so that the uses of a
// symbol are one read. The tables terms and profiles are the search index, which
// terms.go describes. The table derived, which may be absent, is in derived.go.
// So may the tables vectors and spellings, each in the file of its name, and
// observations and test_sets, in observations.go, exports and variants, in exports.go,
// and chains and typings, in chains.go.
//
// An older reader ignores new tables, meta keys and numbers. Tables may also change
// or go in a new [Version], as long as a graph of every released format, from 1 on,
// still opens whole: as it is, or through a tested migration.
package graphdb

// Version is the format that this package writes, and MinReader the oldest
// version of the reader that understands it.
const (
	Version   = 1
	MinReader = 1
)

// applicationID marks the file as a graph: "cgdb" in ASCII.
const applicationID = 0x63676462

// optional holds the tables and indexes that a graph may lack. The reader of one
// asks [DB.has] first.
var optional = []string{
	derivedTable, vectorsTable, spellingsTable, observationsTable, testSetsTable, entriesTable,
	chainsTable, typingsTable, exportsTable, variantsTable, parentIndex,
}

// parentIndex spares a question about members the reading of all symbols, and changes no answer.
const parentIndex = `CREATE INDEX symbols_by_parent ON symbols(parent)`

// schema holds what every graph has. These statements, and those of optional, are
// exactly as SQLite stores them, so that [Check] can compare them.
var schema = []string{
	`CREATE TABLE meta(key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID`,
	`CREATE TABLE units(key INTEGER PRIMARY KEY, root TEXT, language TEXT, status TEXT, cause TEXT,
  calls INT, unresolved INT)`,
	`CREATE TABLE files(key INTEGER PRIMARY KEY, path TEXT UNIQUE, language TEXT, package TEXT, unit INT,
  symbol INT, last_symbol INT, tier TEXT, cause TEXT, flags INT, lines INT, hash INT)`,
	`CREATE TABLE sources(file INTEGER PRIMARY KEY, text BLOB)`,
	`CREATE TABLE symbols(key INTEGER PRIMARY KEY, file INT, parent INT, external TEXT, name TEXT, qualified TEXT,
  namesake INT, kind TEXT, flags INT, line INT, col INT, start_line INT, end_line INT, signature TEXT, doc TEXT)`,
	`CREATE INDEX symbols_by_name ON symbols(name COLLATE NOCASE)`,
	`CREATE TABLE declarations(symbol INT, file INT, line INT, col INT, start_line INT, end_line INT,
  PRIMARY KEY(symbol, file, line, col)) WITHOUT ROWID`,
	`CREATE INDEX declarations_by_file ON declarations(file)`,
	`CREATE TABLE occurrences(file INT, line INT, col INT, symbol INT, within INT, role INT,
  extra_lines INT, end_col INT, PRIMARY KEY(file, line, col, symbol)) WITHOUT ROWID`,
	`CREATE TABLE postings(symbol INTEGER PRIMARY KEY, packed BLOB)`,
	`CREATE TABLE relations(src INT, dst INT, kind INT, confidence INT, direct INT,
  PRIMARY KEY(src, dst, kind)) WITHOUT ROWID`,
	`CREATE INDEX relations_by_dst ON relations(dst)`,
	`CREATE TABLE unresolved(name TEXT, file INT, line INT, col INT, within INT,
  PRIMARY KEY(name, file, line, col)) WITHOUT ROWID`,
	`CREATE INDEX unresolved_by_file ON unresolved(file, line)`,
	`CREATE TABLE terms(term TEXT PRIMARY KEY, packed BLOB) WITHOUT ROWID`,
	`CREATE TABLE profiles(packed BLOB)`,

	flowsTable, likenessTable, coChangeTable,
	signalsTable, tagsTable, registrationsTable,

	`CREATE VIEW ids(key, id) AS
SELECT s.key, coalesce(f.path, s.external) || iif(s.qualified = '', '', '::' || s.qualified)
  || iif(s.namesake = 0, '', '~' || s.namesake)
FROM symbols s LEFT JOIN files f ON f.key = s.file`,

	`CREATE VIEW nodes(id, name, kind, file_path, line, language) AS
SELECT i.id, s.name, s.kind, f.path, nullif(s.line, 0), nullif(f.language, '')
FROM symbols s JOIN ids i ON i.key = s.key LEFT JOIN files f ON f.key = s.file`,

	`CREATE VIEW links(src, dst, kind, line, confidence) AS
SELECT within, symbol, CASE role & 15 WHEN 1 THEN 'calls' WHEN 5 THEN 'imports' WHEN 8 THEN 'mentions'
  ELSE 'references' END, line, role >> 4 & 3
FROM occurrences WHERE role & 15 NOT IN (6, 7)
UNION ALL
SELECT o.within, r.src, 'calls', o.line, max(1, r.confidence, o.role >> 4 & 3)
FROM occurrences o CROSS JOIN relations r ON r.dst = o.symbol AND r.kind = 2 WHERE o.role & 79 = 1
UNION ALL
SELECT src, dst, 'registers', line, 2 FROM registrations
UNION ALL
SELECT parent, key, 'defines', line, 0 FROM symbols WHERE parent != 0 AND file != 0
UNION ALL
SELECT r.src, r.dst, iif(r.kind = 2, 'overrides', 'inherits'), nullif(s.line, 0), r.confidence
FROM relations r JOIN symbols s ON s.key = r.src WHERE r.direct AND r.kind <= 2`,

	`CREATE VIEW edges(src_id, dst_id, kind, line, confidence) AS
SELECT (SELECT id FROM ids WHERE key = src), (SELECT id FROM ids WHERE key = dst), kind, line,
  ` + confidenceName + `
FROM links`,
}

const confidenceName = "CASE confidence WHEN 0 THEN 'precise' WHEN 1 THEN 'dispatch' ELSE 'inferred' END"
