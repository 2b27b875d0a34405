package config

import (
	"encoding/json"
	"testing"
)

func TestTheSchemaHasEveryKey(t *testing.T) {
	var schema struct{ Properties map[string]any }
	if err := json.Unmarshal(Schema, &schema); err != nil {
		t.Fatal(err)
	}
	for key := range new(Config).keys() {
		if schema.Properties[key] == nil {
			t.Errorf("cg.schema.json lacks %q", key)
		}
	}
}
