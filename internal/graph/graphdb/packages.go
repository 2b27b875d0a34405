package graphdb

import (
	"encoding/json"
	"fmt"

	"example.com/codegraph/internal/graph"
)

// Packages returns what the repository provides and requires, or nil if the graph does not record that.
func (d *DB) Packages() (packages *graph.Packages, err error) {
	data, err := d.Meta(graph.MetaPackages)
	if data == "" {
		return nil, err
	}
	if err := json.Unmarshal([]byte(data), &packages); err != nil {
		return nil, fmt.Errorf("%w: the packages: %w", ErrDamaged, err)
	}
	return packages, nil
}
