package serve_test

import (
	"strings"
	"testing"

	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

func TestUnnamedInterfaceYieldsAsTarget(t *testing.T) {
	const marked = `
package a ¶ file example.test/a
func use(x interface{ Get() }) {} ¶ def function use; def interface use.interface; def method use.interface.Get
type Box struct{} ¶ def struct Box
func (Box) Get() {} ¶ def method Box.Get
`
	s := serve.Open(serve.Options{Artifact: graphtest.Database(t, graphtest.Build(map[string]string{"a.go": marked})), Root: t.TempDir()})
	defer s.Close()
	for target, want := range map[string]string{"a.go:3": "use", "Get": "Box.Get", "use.interface.Get": "use.interface.Get"} {
		reply, err := s.Call(t.Context(), "references", args{"target": target})
		if !strings.HasPrefix(reply, "references to a.go::"+want+": ") {
			t.Errorf("%q: got %q, %v; want %s", target, reply, err, want)
		}
	}
}
