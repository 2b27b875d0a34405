package urlpath

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnIndexFindsEveryRouteThatFits(t *testing.T) {
	path := func(t *rapid.T, segments string) string {
		return "/" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(strings.Fields(segments)), 0, 3).Draw(t, "segments"), "/")
	}
	rapid.Check(t, func(t *rapid.T) {
		whole := PatternOf("GET "+path(t, "a A v1 7 {id} :id? <int:n> * {?}"), rapid.SampledFrom([]string{"gin", "net/http"}).Draw(t, "framework"))
		for range 50 {
			a, _ := AddressOf(Unshown(path(t, "a v1 v{?} 7 {?}")), false)
			for _, p := range append(whole.Tails(), whole) {
				var index Index[bool]
				if index.Add(&p, true); p.Fit("GET", a) > 0 && index.Near(a) == nil {
					t.Fatalf("%+v fits %+v", a, p)
				}
			}
		}
	})
}

func TestAnIndexLeavesOutWhatOnlySharesWords(t *testing.T) {
	var index Index[string]
	for _, path := range []string{"/api/users/{id}/history", "/api/orders/{id}/history", "/api/users/search"} {
		p := PatternOf("GET "+path, "gin")
		index.Add(&p, path)
	}
	a, _ := AddressOf("/api/users/7/history", false)
	if got := index.Near(a); len(got) != 1 || got[0] != "/api/users/{id}/history" {
		t.Errorf("got %q", got)
	}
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
