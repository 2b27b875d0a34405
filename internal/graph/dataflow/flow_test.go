package dataflow

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestEventsSurvivePackingAndDamageIsRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var events []Event
		var line, defined int32
		for range rapid.IntRange(1, 30).Draw(t, "events") {
			line += rapid.Int32Range(0, 300).Draw(t, "lines")
			e := Event{Place: Place{line, rapid.Int32Range(1, 500).Draw(t, "col")}, Role: Role(rapid.IntRange(0, int(roles-1)).Draw(t, "role"))}
			if defined == 0 || e.Role.Defines() {
				defined++
				e.Role, e.Variable = min(e.Role, Receiver), defined
			} else if e.Role < Loop {
				e.Variable = rapid.Int32Range(1, defined).Draw(t, "variable")
			}
			if e.Role.hasTo() {
				e.To = Place{rapid.Int32Range(1, 9000).Draw(t, "to"), 7}
			}
			if e.Role.hasIndex() {
				e.Index = rapid.SampledFrom([]int32{0, 3, Keyword("size")}).Draw(t, "index")
			}
			events = append(events, e)
		}
		packed := Pack(events)
		if got, err := Unpack(packed); err != nil || !slices.Equal(got, events) {
			t.Fatalf("got %v, %v", got, err)
		}
		if got, err := Unpack(packed[:rapid.IntRange(1, len(packed)-1).Draw(t, "cut")]); err == nil {
			t.Fatalf("a part gave %v", got)
		}
	})
}
