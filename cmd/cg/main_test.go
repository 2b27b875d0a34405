//go:build unix

package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"cg": main})
}

func TestIndex(t *testing.T)   { runScripts(t, "testdata/index") }
func TestSetup(t *testing.T)   { runScripts(t, "testdata/setup") }
func TestAnswers(t *testing.T) { runScripts(t, "testdata/answers") }

// TestSwift runs each script under both runtimes, which it knows as $RUNTIME and as a condition.
func TestSwift(t *testing.T) {
	for runtime, ready := range map[string]func(testing.TB, string){"host": testenv.NeedHost, "container": testenv.NeedImage} {
		t.Run(runtime, func(t *testing.T) {
			ready(t, "swift")
			runScripts(t, "testdata/swift", "RUNTIME="+runtime)
		})
	}
}

// runScripts runs the scripts in a folder. Each starts with an empty cache
// and no home folder. Beyond testscript's own commands, they have:
//
//	need PROGRAM…      skip, or fail in CI, without these; "containers" is an engine
//	toolchains         use the user's settings and cache, so that real indexers run
//	resave FORM FILE   convert a file to crlf, bom, latin1, utf16le, utf16be or unmarked (UTF-16)
//	replace FILE A B   put B for the first A in a file
//	await FILE         wait until the file is not empty
//
// $UNPRIVILEGED is a prefix for a shell command that file permissions must bind.
func runScripts(t *testing.T, dir string, settings ...string) {
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values["t"] = env.T()
			env.Vars = append(env.Vars, settings...)
			env.Setenv(cachedir.Env, env.WorkDir+"/cache")
			if os.Getuid() == 0 {
				env.Setenv("UNPRIVILEGED", "setpriv --inh-caps=-all --bounding-set=-all")
			}
			return nil
		},
		Condition: func(name string) (bool, error) { return slices.Contains(settings, "RUNTIME="+name), nil },
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"need": need, "resave": resave, "await": await, "replace": replace,
			"plant": plant, "silent": silent, "sings": sings, // see TestUntrusted
			"toolchains": toolchains,
		},
	})
}

func toolchains(ts *testscript.TestScript, _ bool, _ []string) {
	cache, err := cachedir.Dir()
	ts.Check(err)
	for _, setting := range os.Environ() {
		if name, value, _ := strings.Cut(setting, "="); name != "PWD" && name != "WORK" && name != "CG_ARTIFACT" {
			ts.Setenv(name, value)
		}
	}
	ts.Setenv(cachedir.Env, cache)
}

func need(ts *testscript.TestScript, _ bool, programs []string) {
	t := ts.Value("t").(testing.TB)
	for _, program := range programs {
		if program == "containers" {
			testenv.NeedContainers(t)
		} else {
			testenv.Need(t, program)
		}
	}
}

func resave(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[1]))
	if args[0] == "crlf" {
		data = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	} else {
		var err error
		data, err = map[string]encoding.Encoding{
			"bom":      unicode.UTF8BOM,
			"latin1":   charmap.ISO8859_1,
			"utf16le":  unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
			"utf16be":  unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
			"unmarked": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		}[args[0]].NewEncoder().Bytes(data)
		ts.Check(err)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o644))
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o644))
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if stat, err := os.Stat(ts.MkAbs(args[0])); err == nil && stat.Size() > 0 {
			return
		}
	}
	ts.Fatalf("%s did not appear", args[0])
}
