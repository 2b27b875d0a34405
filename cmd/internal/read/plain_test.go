package read

import (
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"pgregory.net/rapid"

	"example.com/codegraph/serve"
)

func TestAPlainQuestionMeansWhatTheGrammarSays(t *testing.T) {
	tools, common := serve.Tools()
	values := rapid.SampledFrom([]string{"a", "B c", "x,y", "7", "0", "010", "+1", "-1", "-", "--", "", "true", "help", "--limit=2", "-h"})
	plain := 0
	for _, tool := range tools {
		flags := []string{"--root", "--artifact", "--help"}
		for _, p := range slices.Concat(tool.Params, common) {
			flags = append(flags, "--"+p.Name)
		}
		rapid.Check(t, func(t *rapid.T) {
			words := append([]string{tool.Name}, rapid.SliceOfN(values, 0, 3).Draw(t, "arguments")...)
			for range rapid.IntRange(0, 3).Draw(t, "flags") {
				words = append(append(words, rapid.SampledFrom(flags).Draw(t, "flag")), rapid.SliceOfN(values, 0, 1).Draw(t, "value")...)
			}
			got, ok := plainQuestion(words)
			if !ok {
				return
			}
			plain++
			if want, err := parseQuestion(words, kong.Writers(io.Discard, io.Discard)); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%q gives %+v, and by the grammar %+v, %v", words, got, want, err)
			}
		})
	}
	if _, ok := plainQuestion(strings.Fields("callers Load --json --limit 3 --root .")); !ok || plain < len(tools) {
		t.Errorf("only %d questions were plain", plain)
	}
}
