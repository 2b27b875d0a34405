package bench

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/goccy/go-yaml"

	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/text"
)

// A task is a call, and what its reply should name.
type task struct {
	Name   string         `yaml:"name"`
	Tool   string         `yaml:"tool"`  // "context" if empty
	Query  string         `yaml:"query"` // the tool's first argument that Args does not give
	Args   map[string]any `yaml:"args"`
	Expect targets        `yaml:"expect"`
}

// targets may be written as a list, or as just one.
type targets []string

// UnmarshalYAML implements [yaml.InterfaceUnmarshaler].
func (t *targets) UnmarshalYAML(decode func(any) error) error {
	var one string
	if decode(&one) == nil {
		*t = targets{one}
		return nil
	}
	return decode((*[]string)(t))
}

// A formatError is a task list that cannot be read.
type formatError struct{ path, problem string }

func (e formatError) Error() string { return e.path + ": " + e.problem }

// Remedy shows what a task list looks like.
func (formatError) Remedy() string {
	return "Write a list of tasks such as this; name, tool and args are optional:\n" +
		"  - query: where is the session saved?\n    expect: [Store.Save, session.go]"
}

// load reads a task list. JSON is YAML too.
func load(path string) (tasks []task, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	data, isText := text.Decode(data)
	if !isText {
		return nil, formatError{path, "it is not text"}
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(data), yaml.DisallowUnknownField()); ; {
		var more []task
		if err := decoder.Decode(&more); errors.Is(err, io.EOF) {
			break
		} else if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
			return nil, formatError{path, "line " + config.ExplainSyntax(data, fault)}
		} else if err != nil {
			return nil, formatError{path, err.Error()}
		}
		tasks = append(tasks, more...)
	}
	if len(tasks) == 0 {
		return nil, formatError{path, "it holds no tasks"}
	}
	for i, t := range tasks {
		if len(t.Expect) == 0 || strings.TrimSpace(t.Expect[0]) == "" {
			return nil, formatError{path, fmt.Sprintf("task %d expects nothing", i+1)}
		}
	}
	return tasks, nil
}
