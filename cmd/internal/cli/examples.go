package cli

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"
)

// examples holds, by command, what follows its name in each example. A "#"
// starts a remark.
var examples = map[string][]string{
	"":           {"index # build the graph of this repository", "query callers DB.Save", "install # add cg to your coding agents", "ui # look at the graph"},
	"index":      {"", "--runtime none # syntax only, with no toolchain", "--strict --cache oci://registry.example/team/cache # in CI", "--watch"},
	"query":      {"callers DB.Save", `context "where are sessions saved?"`, "change rename DB.Save Persist", "review", "callers Round --with ../billing # in another repository too"},
	"serve":      {"", "--tools all --http 7077"},
	"ui":         {""},
	"export":     {"-o graph.html", "DB.Save --format mermaid", "-o graph.graphml"},
	"verify":     {"graph.db.zst"},
	"push":       {"oci://registry.example/team/graph"},
	"pull":       {"oci://registry.example/team/graph # that of the nearest commit", "# the other repositories that cg.yaml lists"},
	"diff":       {"old.db.zst .cg/graph.db.zst"},
	"plan":       {"--shards 3"},
	"key":        {""},
	"gc":         {"", "--all"},
	"bench":      {"# tokens against grep", "tasks.yaml"},
	"hook":       {"install", "uninstall"},
	"toolchain":  {"list", "build go", "lock registry.example/team/toolchains"},
	"install":    {"# for the agents in use, with a graph and hooks", "claude --from oci://registry.example/team/graph", "zed --no-index --no-hooks", "all --dry-run", "codex --global", "--uninstall"},
	"init":       {"", "--schema >cg.schema.json"},
	"doctor":     {""},
	"completion": {"bash >~/.local/share/bash-completion/completions/cg", `zsh >"${fpath[1]}/_cg"`, "fish >~/.config/fish/completions/cg.fish"},

	"query context":         {`"where are sessions saved?"`, "DB.Save"},
	"query search":          {"parse config --kind function"},
	"query text":            {`"connection refused"`, `--regex 'Save\w*\(' store -i`, "Save -w --of DB.Save --class possible"},
	"query source":          {"DB.Save store/db.go:10-40"},
	"query callers":         {"DB.Save DB.Load", "'Label.text(String)'", "store/db.go:42 --brief"},
	"query callees":         {"DB.Save --external"},
	"query references":      {"Config.Timeout --use write"},
	"query implementations": {"Store", "Disk.Save --up"},
	"query impact":          {"DB.Save --depth 2"},
	"query change":          {"rename DB.Save Persist", "move parse text/parse.go", "extract store/db.go:10-24"},
	"query review":          {"# the working tree", "--diff change.patch --format markdown"},
	"query map":             {"--budget 1000", "--focus store"},
	"query outline":         {"store/db.go"},
	"query tests":           {"DB.Save"},
	"query path":            {"main DB.Save"},
	"query flow":            {"DB.Save key"},
	"query sql":             {`"SELECT kind, count(*) FROM nodes GROUP BY kind"`},
}

// printHelp adds the command's examples to kong's help.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil {
		return err
	}
	command := ctx.Model.Name
	if node := ctx.Selected(); node != nil {
		command = node.FullPath()
	}
	_, key, _ := strings.Cut(command, " ")
	if len(examples[key]) == 0 || command == "cg-serve" {
		return nil
	}
	fmt.Fprint(ctx.Stdout, "\nExamples:\n")
	for _, example := range examples[key] {
		fmt.Fprintln(ctx.Stdout, " ", strings.TrimSpace(strings.Replace(command+" "+example, " #", "   #", 1)))
	}
	return nil
}
