package rust

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/indexer/internal/precise/unit"
)

const modulesArchive = `
-- Cargo.toml --
[package]
name = "app"
[features]
extra = []
[[bin]]
name = "tool"
path = "cli/start.rs"
-- cli/start.rs --
mod args;
-- cli/args.rs --
-- src/lib.rs --
/* /* mod commented; */ */ const TEXT: &str = r#"" mod commented;"#; const BRACE: char = '{';
#[cfg(all(unix, not(target_os = "macos"), feature = "extra"))] pub(crate) mod r#loop;
#[cfg(any(windows, feature = "unknown"))] mod windows;
#[cfg_attr(unix, path = "sys/posix.rs")] #[cfg_attr(windows, path = "sys/nt.rs")] mod sys;
mod inline { mod deep; }
maybe! { mod wrapped; }
mod off;
-- src/commented.rs --
-- src/inline/deep.rs --
-- src/loop.rs --
mod below;
-- src/loop/below/mod.rs --
#[path = "../../lib.rs"] mod again;
-- src/off.rs --
#![cfg(windows)]
-- src/sys/nt.rs --
-- src/sys/posix.rs --
-- src/windows.rs --
-- src/wrapped.rs --
-- tests/a.rs --
mod common;
-- tests/common/mod.rs --
-- tests/fixtures/demo/Cargo.toml --
[package]
name = "demo"
-- tests/fixtures/demo/src/lib.rs --
-- tests/ui/fails.rs --
`

func TestFilesThatNoCrateSurelyIncludesAreExcluded(t *testing.T) {
	tree := sciptest.Tree(t, modulesArchive)
	for os, excluded := range map[string]string{
		"linux":   "src/commented.rs src/off.rs src/sys/nt.rs src/windows.rs src/wrapped.rs tests/ui/fails.rs",
		"windows": "src/commented.rs src/loop.rs src/loop/below/mod.rs src/sys/posix.rs src/wrapped.rs tests/ui/fails.rs",
	} {
		want := ". rust sources=15 excluded=[" + excluded + "] inputs=[Cargo.toml] skip=\n" +
			"tests/fixtures/demo rust sources=1 excluded=[] inputs=[] skip=fixture\n"
		if got := sciptest.Describe(findUnits(tree, unit.Settings{OS: os})); got != want {
			t.Errorf("on %s, got\n%swant\n%s", os, got, want)
		}
	}
}

func TestAUnitStagesItsPathDependencies(t *testing.T) {
	units := findUnits(sciptest.Tree(t, `
-- app/Cargo.toml --
package.name = "app"
dependencies.base.path = "../base"
-- app/src/main.rs --
-- app/tests/*100.rs --
-- base/Cargo.toml --
package.name = "base"
-- base/src/lib.rs --
-- base/tests/other.rs --
`), unit.Settings{})
	want := []string{"app/Cargo.toml", "base/Cargo.toml", "base/src/lib.rs"}
	if len(units) != 2 || !slices.Equal(units[0].Inputs, want) {
		t.Errorf("got\n%s", sciptest.Describe(units))
	}
}

func TestAnyTokensCanBeRead(t *testing.T) {
	pieces := strings.Fields(`mod a ; { } ( ) [ ] # ! cfg cfg_attr not , = path " ' r#" r# \ /* */ // $ * macro_rules => :: use self super é .`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "tokens"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		for _, m := range readOutline(text).modules {
			m.attributes.active(usualOption)
			if !strings.Contains(text[m.pos:], m.name) {
				t.Fatalf("module %q is not at %d", m.name, m.pos)
			}
		}
		for _, code := range []string{text, "m!(" + text + ");", "macro_rules! m { () => {" + text + "} }"} {
			for _, e := range Parse("a.rs", []byte(code)).Exprs {
				if e.IsSite() && (e.Pos < 0 || int(e.End) > len(code)) {
					t.Fatalf("a site lies outside %q: %+v", code, e)
				}
			}
		}
	})
}
