package php

import (
	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/resolve"
)

// Rules are how PHP's names resolve.
var Rules = resolve.Rules{
	Modules: resolve.ByNamespace,
	Steps: func(shared *resolve.Language) resolve.Steps {
		return steps{untyped.NewSteps(shared, constructor), map[*resolve.Symbol]map[string]string{}}
	},
	Builtins: "Closure Exception InvalidArgumentException LogicException RuntimeException Throwable array_filter " +
		"array_key_exists array_keys array_map array_merge array_values count empty explode implode in_array is_array " +
		"is_string isset json_decode json_encode preg_match sprintf str_replace strlen strpos strtolower substr trim",
	Dependency: resolve.DottedNamespace,
}
