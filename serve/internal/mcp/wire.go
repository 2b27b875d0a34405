package mcp

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/mark3labs/mcp-go/mcp"
)

const maxMessage = 8 << 20 // bytes

func tooLong() *response {
	return failure(nil, mcp.INVALID_REQUEST, "a message may have at most %d bytes", maxMessage)
}

func unsupported(id json.RawMessage, version string) *response {
	refusal := mcp.UnsupportedProtocolVersionError{Version: version, Supported: mcp.ValidProtocolVersions}.JSONRPCError()
	return &response{mcp.JSONRPC_VERSION, id, nil, &refusal.Error}
}

// trim drops the space and the byte order mark that some shells put around a message.
func trim(data []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\uFEFF"))) }

// decode returns a message, or else the response that refuses it.
func decode(data []byte) (*message, *response) {
	m := new(message)
	data = bytes.ToValidUTF8(data, []byte("\uFFFD")) // as Unmarshal does to every string but the id, which is sent back
	switch err := json.Unmarshal(data, m); {
	case err == nil:
		return m, nil
	case json.Valid(data):
		return nil, failure(m.ID, mcp.INVALID_REQUEST, "not a single JSON-RPC request")
	default:
		return nil, failure(nil, mcp.PARSE_ERROR, "not JSON: %v", err)
	}
}

func newEncoder(w io.Writer) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e
}
