package python

import (
	"io/fs"
	"path"
	"slices"
)

// sitePackages returns the packages of the virtual environment in dir, or "".
// Of several environments, one with a customary name wins.
func sitePackages(disk fs.FS, dir string) string {
	for _, name := range slices.Concat([]string{".venv", "venv"}, subfolders(disk, dir)) {
		venv := path.Join(dir, name)
		if _, err := fs.Stat(disk, venv+"/pyvenv.cfg"); err != nil {
			continue
		}
		var libraries []string
		for _, version := range subfolders(disk, venv+"/lib") {
			libraries = append(libraries, "lib/"+version)
		}
		for _, library := range append(libraries, "Lib") { // the last is Windows's
			site := path.Join(venv, library, "site-packages")
			if info, err := fs.Stat(disk, site); err == nil && info.IsDir() {
				return site
			}
		}
	}
	return ""
}

// subfolders includes links, which may lead to folders.
func subfolders(disk fs.FS, dir string) (names []string) {
	if info, err := fs.Stat(disk, dir); err != nil || !info.IsDir() {
		return nil // opening a pipe would block
	}
	entries, _ := fs.ReadDir(disk, dir)
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names
}
