package graphdb

// SamplePaths returns the paths of about n files, spread evenly, or of all if
// there are no more.
func (d *DB) SamplePaths(n int) ([]string, error) {
	return list(d, scanOne[string], `WITH RECURSIVE size(files) AS (SELECT max(key) FROM files),
  picked(key) AS (SELECT 1 UNION ALL SELECT key + max(1, files / ?) FROM picked, size WHERE key < files)
SELECT path FROM picked JOIN files USING (key)`, n)
}

// LanguageOf returns the language of the graph's files that have an extension, or "".
func (d *DB) LanguageOf(ext string) (string, error) {
	return one[string](d, "SELECT language FROM files WHERE substr(path, -length(?1)) = ?1 AND language != '' LIMIT 1", ext)
}
