// Monorepo writes a large Go repository to index:
//
//	go run ./ci/monorepo [-units 200] [-files 100] DIR
//
// Each unit is a module, and each file has about 250 lines and 5 functions
// that call core.Record. So the defaults give five million lines, and that
// function 100,000 callers. A unit's text depends only on its number, so
// repositories of different sizes share their cached results.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	units := flag.Int("units", 200, "the number of modules")
	files := flag.Int("files", 100, "the number of files in each")
	flag.Parse()
	if flag.NArg() != 1 || *units < 1 || *files < 1 {
		fmt.Fprintln(os.Stderr, "usage: monorepo [-units N] [-files N] DIR")
		os.Exit(2)
	}
	if err := write(flag.Arg(0), *units, *files); err != nil {
		fmt.Fprintln(os.Stderr, "monorepo:", err)
		os.Exit(1)
	}
}

func write(dir string, units, files int) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return errors.New(dir + " is not empty; give a new folder")
	}
	var made []*unit
	for number := range units {
		made = append(made, newUnit(number, files, made))
		for name, text := range made[number].texts {
			path := filepath.Join(dir, made[number].name, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
				return err
			}
		}
		made[number].texts = nil
	}
	return nil
}
