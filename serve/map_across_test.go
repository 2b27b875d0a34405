package serve_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/codegraph/serve/internal/repomap"
)

func TestMapOfManyRepositoriesKeepsItsBudget(t *testing.T) {
	others := []string{unitsUser(t, "late", "v1.0.0"), "missing.db"}
	for i := range 98 {
		others = append(others, unitsUser(t, fmt.Sprint("user", i), "v1.2.0"))
	}
	s := openWith(t, stored(t, "units", unitsAt(t, "v1.2.0", requires("user7", "v1.0.0"))), others...)
	for _, budget := range []int{300, 1000, 4000} {
		got := ask(t, s, "map", args{"budget": budget})
		for _, want := range []string{
			"map of 100 repositories, with 100 ties", "@units (here) (99 users)", "@units → @user7: required, with no known use", "missing.db",
			"@late → @units: 3 uses (1 not found there); requires example.test/units v1.0.0, not v1.2.0", "cycle of repositories: @units ↔ @user7",
		} {
			if !strings.Contains(got, want) || len(got) > 4*budget {
				t.Errorf("budget %d: want %q, got %d bytes:\n%s", budget, want, len(got), got)
			}
		}
	}
	var reply struct{ Ties []repomap.Tie }
	if err := json.Unmarshal([]byte(ask(t, s, "map", args{"focus": []string{"@late"}, "json": true})), &reply); err != nil {
		t.Fatal(err)
	}
	if len(reply.Ties) != 1 || reply.Ties[0].Uses != 3 || !reply.Ties[0].Mismatches() || reply.Ties[0].Cyclic {
		t.Errorf("got %+v", reply.Ties)
	}
}
