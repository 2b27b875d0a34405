// Package cachedir finds the folder where cg keeps what it can make again:
// unpacked graphs, installed indexers and fetched dependencies.
package cachedir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Env names the variable that chooses the folder.
const Env = "CG_CACHE_DIR"

// Dir returns the absolute path of the cache folder, and creates it if need be.
// It is $CG_CACHE_DIR, else "cg" in the user's cache folder, else, where that
// cannot be written, a temporary folder that only this user can enter.
func Dir() (string, error) {
	if dir := os.Getenv(Env); dir != "" {
		dir, err := filepath.Abs(dir)
		if err == nil {
			err = os.MkdirAll(dir, 0o700)
		}
		if err != nil {
			return "", fmt.Errorf("cannot use $%s as the cache folder: %w", Env, err)
		}
		return dir, nil
	}
	dir, userErr := inUserCache()
	if userErr == nil {
		return dir, nil
	}
	dir, tempErr := inTemp()
	if tempErr != nil {
		return "", fmt.Errorf("no cache folder can be written; set $%s to one: %w", Env, errors.Join(userErr, tempErr))
	}
	return dir, nil
}

func inUserCache() (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir, err := filepath.Abs(filepath.Join(base, "cg"))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, checkWritable(dir)
}

// inTemp uses a fixed name, so that later runs find what this one leaves.
// Anyone could have made that name first, hence the check.
func inTemp() (string, error) {
	dir, err := filepath.Abs(filepath.Join(os.TempDir(), fmt.Sprintf("cg-cache-%d", os.Getuid())))
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	return dir, checkPrivate(dir)
}
