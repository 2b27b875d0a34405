//go:build linux

package main

import "encoding/json"

// codegraphTool is @colbymchenry/codegraph, from npm. Its fastest program is
// node_modules/@colbymchenry/codegraph-linux-x64/bin/codegraph: the one in .bin
// starts another Node first.
func codegraphTool(program string) *tool {
	ask := func(t target) []string {
		return []string{"callers", t.qualified(), "--file", t.File, "--limit", unlimited}
	}
	return &tool{
		name: "codegraph", program: program, version: []string{program, "--version"},
		env:    []string{"CODEGRAPH_TELEMETRY=0", "CODEGRAPH_NO_UPDATE_CHECK=1", "CODEGRAPH_NO_DOWNLOAD=1"},
		create: []string{"init", "--yes"}, rebuild: []string{"index"}, update: []string{"sync"},
		store:   ".codegraph/codegraph.db",
		ask:     ask,
		askData: func(t target) []string { return append(ask(t), "--json") },
		callers: codegraphCallers,
	}
}

// codegraphCallers takes only the callers of the definition that was meant.
func codegraphCallers(reply string, of target) (places []place, _ error) {
	type node struct {
		FilePath  string
		StartLine int
	}
	var parsed struct {
		Definitions []struct {
			Definition node
			Callers    []node
		}
	}
	if err := json.Unmarshal([]byte(reply), &parsed); err != nil {
		return nil, err
	}
	for _, d := range parsed.Definitions {
		if (place{d.Definition.FilePath, d.Definition.StartLine}) == of.place {
			for _, caller := range d.Callers {
				places = append(places, place{caller.FilePath, caller.StartLine})
			}
		}
	}
	return places, nil
}
