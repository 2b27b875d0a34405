//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/codegraph/internal/disk/cachedir"
)

// A session is what one script has seen of JSON.
type session struct {
	fields surface
	last   map[string][]string // the values of the latest reply, by path
}

// TestReleasedAnswers runs the scripts among the released files. Each has a copy
// of the folder format-1, and these commands:
//
//	json ARG…          run cg with --json, and note each field of what it prints
//	has PATH VALUE…    the values at a path of that, as in rows[].id, are exactly these
//	kept FILE          the noted fields that the docs show are those of a list
func TestReleasedAnswers(t *testing.T) {
	dir, err := filepath.Abs(released)
	if err != nil {
		t.Fatal(err)
	}
	docs := userDocs(t)
	of := func(ts *testscript.TestScript) *session { return ts.Value("session").(*session) }
	testscript.Run(t, testscript.Params{
		Files:               []string{filepath.Join(dir, "format-1.txtar"), filepath.Join(dir, "joined.txtar"), filepath.Join(dir, "the-rest.txtar")},
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values["session"], env.Values["t"] = new(session), env.T()
			env.Setenv(cachedir.Env, env.WorkDir+"/cache")
			return os.CopyFS(env.WorkDir, os.DirFS(filepath.Join(dir, "format-1")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"need": need,
			"json": func(ts *testscript.TestScript, fails bool, args []string) { of(ts).run(ts, fails, args) },
			"has": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := of(ts).last[args[0]]; !slices.Equal(got, args[1:]) {
					ts.Fatalf("%s is %q", args[0], got)
				}
			},
			"kept": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(shownFields(of(ts).fields, docs).keep(filepath.Join(dir, args[0]), *update))
			},
		},
	})
}

// shownFields keeps a line such as "query map: packages array" if its path is shown
// in the sections of docs that speak of that command's JSON.
func shownFields(fields surface, docs []string) surface {
	words := map[string][]string{}
	return slices.DeleteFunc(fields, func(line string) bool {
		command, field, _ := strings.Cut(line, ": ")
		if _, known := words[command]; !known {
			words[command] = codeWords(sectionsOnJSON(docs, command))
		}
		return !spelledWith(words[command], strings.Fields(field)[0])
	})
}

func sectionsOnJSON(docs []string, command string) (sections []string) {
	name, isTool := strings.CutPrefix(command, "query ")
	namesIt := regexp.MustCompile("cg " + command + `\b|` + "`" + name + "`")
	speaksOfJSON := regexp.MustCompile(`JSON|--json|--format json`)
	for _, section := range docs {
		heading, _, _ := strings.Cut(section, "\n")
		aboutTheTool := isTool && (heading == "Replies" || heading == name)
		if aboutTheTool || namesIt.MatchString(section) && speaksOfJSON.MatchString(section) {
			sections = append(sections, section)
		}
	}
	return sections
}

func (s *session) run(ts *testscript.TestScript, fails bool, args []string) {
	command := args[0]
	if command == "query" || command == "toolchain" {
		command += " " + args[1]
	}
	if !slices.Contains(args, "--format") {
		args = append(args, "--json")
	}
	if err := ts.Exec("cg", args...); (err != nil) != fails {
		ts.Fatalf("it ended with the error %v", err)
	}
	var reply any
	decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout")))
	decoder.UseNumber()
	ts.Check(decoder.Decode(&reply))
	s.last = map[string][]string{}
	s.note(command, "", reply)
}

func (s *session) note(command, path string, value any) {
	kind := "string"
	switch value := value.(type) {
	case nil:
		return
	case map[string]any:
		for name, member := range value {
			s.note(command, strings.TrimPrefix(path+"."+name, "."), member)
		}
		return
	case []any:
		for _, item := range value {
			s.note(command, path+"[]", item)
		}
		s.fields.add("%s: %s array", command, path)
		return
	case bool:
		kind = "boolean"
	case json.Number:
		kind = "number"
	}
	s.fields.add("%s: %s %s", command, path, kind)
	s.last[path] = append(s.last[path], fmt.Sprint(value))
}
