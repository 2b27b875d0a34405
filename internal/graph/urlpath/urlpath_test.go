package urlpath

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnIndexByKeyFindsEveryRouteThatFits(t *testing.T) {
	path := func(t *rapid.T, segments string) string {
		return "/" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(segments)), 0, 3).Draw(t, "segments"), "/")
	}
	rapid.Check(t, func(t *rapid.T) {
		whole := PatternOf("GET "+path(t, "a A v1 7 {id} :id? <int:n> * {?}"), rapid.SampledFrom([]string{"gin", "net/http"}).Draw(t, "framework"))
		for range 50 {
			a, _ := AddressOf(Unshown(path(t, "a v1 v{?} 7 {?}")), false)
			for _, p := range append(whole.Tails(), whole) {
				if p.Fit("GET", a) > 0 && !slices.Contains(a.Keys(), whole.Key()) {
					t.Fatalf("%+v fits %+v, whose key is %q", a, p, whole.Key())
				}
			}
		}
	})
}

func TestWithoutHost(t *testing.T) {
	for url, want := range map[string][2]string{
		"https://me:secret@billing:8080/a/b": {"/a/b", "billing"},
		"//billing":                          {"/", "billing"},
		"/a//b":                              {"/a//b", ""},
	} {
		if path, host := WithoutHost(url); path != want[0] || host != want[1] {
			t.Errorf("%s: got %q and %q", url, path, host)
		}
	}
}
