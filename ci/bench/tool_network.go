//go:build linux

package main

import "path/filepath"

// networkTool is codegraph-network, from PyPI, in a virtual environment. Install
// it with tree-sitter-language-pack 0.13.0, whose wheel holds the grammars.
func networkTool(program string) *tool {
	python := filepath.Join(filepath.Dir(program), "python")
	return &tool{
		name: "codegraph-network", program: program,
		version: []string{python, "-c", "from importlib.metadata import version; print(version('codegraph-network'))"},
		env:     []string{"CODEGRAPH_EMBED=off"},
		create:  []string{"index"}, rebuild: []string{"index", "--force"}, update: []string{"index"},
		store: ".codegraph/graph.db",
		ask: func(t target) []string {
			return []string{"callers", t.File + ":" + t.qualified(), "--limit", unlimited}
		},
		callers:  placesIn(`(?m)^  \S+ \S+  (.+?):(\d+)-\d+`, 1),
		noAnswer: []int{3, 4},
	}
}
