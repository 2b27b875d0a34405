//go:build unix

package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestUntrusted runs scripts in which $WORK/repo holds canaries: programs that
// only add their name to $WORK/mark. They have these commands:
//
//	plant PATH…          make canaries there, and put $WORK for @WORK@ in every file
//	[!] silent ARG…      run cg as in a shell whose hooks have put repo/bin on PATH;
//	                     no canary may sing, and with -o the tree may not change
//	sings NAME,… CMD…    run another program, which must set those canaries off
//
// Each way to reach a canary has a line with sings, to show that its silence means something.
func TestUntrusted(t *testing.T) { runScripts(t, "testdata/untrusted") }

func plant(ts *testscript.TestScript, _ bool, paths []string) {
	work := ts.Getenv("WORK")
	for _, path := range paths {
		ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(path)), 0o755))
		ts.Check(os.WriteFile(ts.MkAbs(path), fmt.Appendf(nil, "#!/bin/sh\necho '%s' >>'%s/mark'\n", path, work), 0o755))
	}
	eachFile(ts, work, func(path string, data []byte) {
		if bytes.Contains(data, []byte("@WORK@")) {
			ts.Check(os.WriteFile(path, bytes.ReplaceAll(data, []byte("@WORK@"), []byte(work)), 0))
		}
	})
}

func silent(ts *testscript.TestScript, fails bool, args []string) {
	repo, path := ts.Getenv("WORK")+"/repo", ts.Getenv("PATH")
	before := sums(ts, repo)
	ts.Setenv("PATH", repo+"/bin:bin:"+path)
	err := ts.Exec("cg", args...)
	ts.Setenv("PATH", path)
	if sung := takeMark(ts); sung != "" {
		ts.Fatalf("these ran:\n%s", sung)
	}
	if (err != nil) != fails {
		ts.Fatalf("the command ended with: %v", err)
	}
	if strings.Contains(strings.Join(args, " "), " -o ") && !maps.Equal(before, sums(ts, repo)) {
		ts.Fatalf("the tree has changed")
	}
}

func sings(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...) // a canary does not do the job of what it stands for, so this may fail
	sung := takeMark(ts)
	for name := range strings.SplitSeq(args[0], ",") {
		if !strings.Contains("\n"+sung, "\n"+name+"\n") {
			ts.Fatalf("%s did not sing, so it proves nothing; the command ended with %v, and these ran:\n%s", name, err, sung)
		}
	}
}

func takeMark(ts *testscript.TestScript) string {
	mark := ts.Getenv("WORK") + "/mark"
	sung, err := os.ReadFile(mark)
	if !errors.Is(err, fs.ErrNotExist) {
		ts.Check(errors.Join(err, os.Remove(mark)))
	}
	return string(sung)
}

func sums(ts *testscript.TestScript, dir string) map[string][sha256.Size]byte {
	all := map[string][sha256.Size]byte{}
	eachFile(ts, dir, func(path string, data []byte) { all[path] = sha256.Sum256(data) })
	return all
}

func eachFile(ts *testscript.TestScript, dir string, visit func(path string, data []byte)) {
	ts.Check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			visit(path, []byte(ts.ReadFile(path)))
		}
		return err
	}))
}
