package config

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// The usual place of an artifact, from a repository's root.
const (
	ArtifactDir  = ".cg"
	ArtifactName = "graph.db.zst"
)

// ArtifactPath returns the absolute path of the artifact of the repository at root: the
// user's choice, which may be a folder, else that of cg.yaml, else the usual one.
func ArtifactPath(root, chosen string, trust bool) (string, error) {
	if chosen != "" {
		if stat, err := os.Stat(chosen); err == nil && stat.IsDir() || os.IsPathSeparator(chosen[len(chosen)-1]) {
			chosen = filepath.Join(chosen, ArtifactName)
		}
		return filepath.Abs(chosen)
	}
	cfg, err := Load(root)
	if err != nil {
		return "", err
	}
	if path, err := cfg.OutputPath(root, trust); path != "" || err != nil {
		return path, err
	}
	dir := filepath.Join(root, ArtifactDir)
	if stat, err := os.Lstat(dir); err == nil && stat.Mode()&fs.ModeSymlink != 0 && !trust && !Inside(root, dir) {
		return "", fmt.Errorf("%s is a link that leaves the repository, so %w", dir, ErrNeedsTrust)
	}
	return filepath.Join(dir, ArtifactName), nil
}

// PrepareOutput makes the folder of the artifact at path. The usual one ignores
// itself in git, unless it has rules of the user's.
func PrepareOutput(root, path string) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil || dir != filepath.Join(root, ArtifactDir) {
		return err
	}
	rules := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(rules); err == nil {
		return nil
	}
	if err := os.WriteFile(rules, []byte("*\n"), 0o666); err != nil {
		os.Remove(rules) // an empty one would pass for the user's
		return err
	}
	return nil
}
