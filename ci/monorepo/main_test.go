package main

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"example.com/codegraph/indexer"
	"example.com/codegraph/serve"
)

func TestEveryFileCallsRecord(t *testing.T) {
	t.Setenv("CG_CACHE_DIR", t.TempDir())
	dir := filepath.Join(t.TempDir(), "mono")
	if err := write(dir, 10, 12); err != nil {
		t.Fatal(err)
	}
	if write(dir, 1, 1) == nil {
		t.Error("it wrote into a folder that is not empty")
	}
	report, err := indexer.Run(t.Context(), indexer.Options{Dir: dir, Runtime: "none"})
	if err != nil || len(report.Units) != 10 {
		t.Fatalf("got %+v, %v; want 10 units", report, err)
	}
	server := serve.Open(serve.Options{Artifact: report.Path})
	defer server.Close()
	reply, err := server.Call(t.Context(), "callers", map[string]any{"target": "core.Record", "json": true})
	var callers struct{ Total int }
	if err != nil || json.Unmarshal([]byte(reply), &callers) != nil || callers.Total != 10*12*recordsPerFile {
		t.Errorf("got %.200s, %v; want %d callers", reply, err, 10*12*recordsPerFile)
	}
}
