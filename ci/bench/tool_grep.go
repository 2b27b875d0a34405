//go:build linux

package main

// grepTool is the floor: it has no index, and takes each line that spells the name for a call.
func grepTool(git string) *tool {
	return &tool{
		name: "git-grep", program: git, version: []string{git, "version"},
		ask:     func(t target) []string { return []string{"-c", "core.quotePath=false", "grep", "-nw", t.name} },
		callers: placesIn(`(?m)^(.+?):(\d+):`, 1),
	}
}
