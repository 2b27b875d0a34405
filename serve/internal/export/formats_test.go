package export

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"reflect"
	"strings"
	"testing"
)

const steering = "\x7f\u0085\u009b\u2028\u202e\u2066\r\x1b"

func oddGraph() *Graph {
	id := "é<\"\t\n" + steering
	return &Graph{
		Nodes: []Node{{ID: id, Name: id, File: id}},
		Edges: []Edge{{From: id, To: id, Kind: "calls"}},
	}
}

func written(t *testing.T, format string, g *Graph) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := Formats[format](&out, g); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestNoTextFormatSteersATerminal(t *testing.T) {
	for format := range Formats {
		if out := written(t, format, oddGraph()); format != "sqlite" && bytes.ContainsAny(out, steering) {
			t.Errorf("%s: %q", format, out)
		}
	}
}

func TestJSONRoundTrips(t *testing.T) {
	var got Graph
	if err := json.Unmarshal(written(t, "json", oddGraph()), &got); err != nil || !reflect.DeepEqual(&got, oddGraph()) {
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestGraphMLRoundTrips(t *testing.T) {
	var got struct {
		Node struct {
			ID   string   `xml:"id,attr"`
			Data []string `xml:"data"`
		} `xml:"graph>node"`
	}
	if err := xml.Unmarshal(written(t, "graphml", oddGraph()), &got); err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(oddGraph().Nodes[0].ID, "\x1b", `\x1b`) // which XML cannot hold
	if got.Node.ID != want || got.Node.Data[0] != want {
		t.Errorf("got %q, want %q", got.Node, want)
	}
}
