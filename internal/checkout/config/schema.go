package config

import _ "embed" // for Schema

// Schema is the JSON Schema of a configuration, for editors.
//
//go:embed cg.schema.json
var Schema []byte
