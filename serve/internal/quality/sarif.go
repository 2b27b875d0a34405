package quality

import (
	"encoding/json"
	"net/url"
	"strings"

	"example.com/codegraph/serve/internal/render"
)

type object = map[string]any

// SARIF writes every finding as a log of the Static Analysis Results Interchange Format, 2.1.0.
func (a *Audit) SARIF(results []Result) (string, error) {
	rules, findings, notes := []object{}, []object{}, []object{}
	for i, r := range results {
		level := "note"
		if r.Fails {
			level = "error"
		}
		rules = append(rules, object{
			"id": r.Kind, "shortDescription": object{"text": r.Title}, "fullDescription": object{"text": r.Title + ": " + r.Method},
			"defaultConfiguration": object{"level": level},
		})
		for _, f := range r.Findings {
			s, text := a.Symbol(f.Symbol), f.Reason
			if s.Qualified != "" {
				text = s.Qualified + ": " + text
			}
			findings = append(findings, object{
				"ruleId": r.Kind, "ruleIndex": i, "level": level, "message": object{"text": plainMessage(text)},
				"locations": []object{{
					"physicalLocation": object{
						"artifactLocation": object{"uri": (&url.URL{Path: f.File.Path}).String(), "uriBaseId": "%SRCROOT%"},
						"region":           object{"startLine": max(f.Line, 1), "startColumn": max(f.Col, 1)},
					},
					"logicalLocations": []object{{"fullyQualifiedName": s.ID()}},
				}},
				"properties": object{"score": f.Score, "confidence": f.Confidence.String()},
			})
		}
	}
	for _, note := range append(a.OverlayNotes(), a.Notes...) {
		notes = append(notes, object{"level": "warning", "message": object{"text": plainMessage(note)}})
	}
	data, err := json.MarshalIndent(object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "cg", "rules": rules}},
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": notes}},
			"columnKind":  "unicodeCodePoints",
			"results":     findings,
		}},
	}, "", "  ")
	return string(data) + "\n", err
}

// plainMessage keeps a name from steering a terminal, or from being read as a link.
func plainMessage(text string) string {
	return strings.NewReplacer("[", `\[`, "]", `\]`).Replace(render.Clean(text))
}
