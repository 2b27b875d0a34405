package serve_test

import (
	"testing"

	"example.com/codegraph/internal/graph/graphtest"
)

func TestCallersOfAFileNamesTheRightTool(t *testing.T) {
	checkOut(t, graphtest.Build(till())).says("callers", args{"target": "tax.go"}, "a file is not called: `impact`")
}
