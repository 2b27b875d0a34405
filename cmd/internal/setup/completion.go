package setup

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/codegraph/internal/external/provision"
	"example.com/codegraph/serve"
)

// Each script asks the program for the words, so it never goes out of date. With
// no word offered, the shell completes a file's name.
var scripts = map[string]string{
	"bash": `_cg() {
	local IFS=$'\n'
	COMPREPLY=($(cg complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _cg cg
`,
	"zsh": `#compdef cg
_cg() {
	local -a found
	found=(${(f)"$(cg complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then compadd -a found; else _files; fi
}
if [[ $funcstack[1] == _cg ]]; then _cg; else compdef _cg cg; fi
`,
	"fish": `function __cg_words
	set -l typed (commandline -ct)
	cg complete -- (commandline -opc)[2..-1] "$typed" 2>/dev/null
end
complete -c cg -f -n 'count (__cg_words) >/dev/null' -a '(__cg_words)'
`,
}

// Completion is `cg completion`.
type Completion struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of: ${enum}."`
}

// Run prints the shell's script.
func (c *Completion) Run(k *kong.Context) error {
	_, err := io.WriteString(k.Stdout, scripts[c.Shell])
	return err
}

// Complete is the hidden command that those scripts call.
type Complete struct {
	Words []string `arg:"" optional:"" help:"The words after the program's name, the one being typed last."`
}

// A choice is what can follow a command.
type choice struct {
	flags       map[string][]string // each with its values; nil for one that takes none
	positionals [][]string
	commands    map[string]func() choice
}

// Run prints the words that can finish the last one.
func (c *Complete) Run(k *kong.Context) error {
	if len(c.Words) == 0 {
		return nil
	}
	at, typed := choiceOf(k.Model.Node), c.Words[len(c.Words)-1]
	var values []string // of the flag before
	for _, word := range c.Words[:len(c.Words)-1] {
		switch {
		case word == "=": // bash makes three words of --flag=value
		case values != nil:
			values = nil
		case strings.HasPrefix(word, "-"):
			values = at.flags[word]
		case at.commands[word] != nil:
			at = at.commands[word]()
		case len(at.positionals) > 0:
			at.positionals = at.positionals[1:]
		}
	}
	switch flag, _, joined := strings.Cut(typed, "="); {
	case values != nil:
		typed = strings.TrimPrefix(typed, "=")
	case joined:
		for _, value := range at.flags[flag] {
			values = append(values, flag+"="+value)
		}
	case strings.HasPrefix(typed, "-"):
		values = slices.Collect(maps.Keys(at.flags))
	case len(at.commands) > 0:
		values = slices.Collect(maps.Keys(at.commands))
	case len(at.positionals) > 0:
		values = at.positionals[0]
	}
	for _, word := range slices.Sorted(slices.Values(values)) {
		if word != "" && !strings.HasSuffix(word, "=") && strings.HasPrefix(word, typed) {
			fmt.Fprintln(k.Stdout, word)
		}
	}
	return nil
}

func choiceOf(node *kong.Node) choice {
	c := choice{flags: map[string][]string{"--help": nil}, commands: map[string]func() choice{}}
	for _, flag := range node.Flags {
		if !flag.Hidden {
			c.flags["--"+flag.Name] = nil
			if !flag.IsBool() {
				c.flags["--"+flag.Name] = valuesOf(flag.Value)
			}
		}
	}
	for _, positional := range node.Positional {
		c.positionals = append(c.positionals, valuesOf(positional))
	}
	for _, child := range node.Children {
		if !child.Hidden {
			c.commands[child.Name] = func() choice { return choiceOf(child) }
		}
	}
	if node.Name == "query" {
		tools, common := serve.Tools()
		for _, t := range tools {
			c.commands[t.Name] = func() choice { return choiceOfTool(slices.Concat(t.Params, common)) }
		}
	}
	return c
}

// valuesOf adds the sets that their commands check, and kong does not know.
func valuesOf(v *kong.Value) []string {
	switch v.Name {
	case "toolchain":
		return provision.Names()
	case "format":
		return []string{"html", "json", "graphml", "dot", "mermaid", "sqlite"}
	}
	return v.EnumSlice()
}

func choiceOfTool(params []serve.Param) choice {
	c := choice{flags: map[string][]string{"--help": nil, "--artifact": {}, "--root": {}}}
	for _, p := range params {
		switch _, isBool := p.Zero.(bool); {
		case p.Positional:
			c.positionals = append(c.positionals, p.Enum)
		case isBool:
			c.flags["--"+p.Name] = nil
		default:
			c.flags["--"+p.Name] = append([]string{}, p.Enum...)
		}
	}
	return c
}
