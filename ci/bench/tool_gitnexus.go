//go:build linux

package main

import (
	"fmt"
	"log"
	"strings"
)

// gitnexusTool is gitnexus, from npm. It needs Node 22.18 or later on PATH.
//
// It is asked in Cypher: `context` stops at 30 callers, and neither that nor
// `impact` tells two methods of one name in one file apart. Its lines count from 0.
func gitnexusTool(program string) *tool {
	analyze := []string{"analyze", "--index-only"}
	return &tool{
		name: "gitnexus", program: program, version: []string{program, "--version"},
		env:    []string{"GITNEXUS_NO_UPDATE_NOTIFIER=1", "GITNEXUS_LBUG_EXTENSION_INSTALL=load-only"},
		create: analyze, rebuild: []string{"analyze", "--index-only", "--force"}, update: analyze,
		store: ".gitnexus/lbug",
		vet: func(output string) error {
			if strings.Contains(output, "FTS extension") {
				log.Print("gitnexus: built no full-text index, whose extension it would download; that spares it time and space")
			}
			return nil
		},
		ask: func(t target) []string {
			label := "Function"
			if t.receiver != "" {
				label = "Method"
			}
			return []string{"cypher", fmt.Sprintf(
				"MATCH (a)-[:CodeRelation {type: 'CALLS'}]->(b:%s {filePath: %q, name: %q, startLine: %d}) "+
					"RETURN DISTINCT a.name AS name, a.filePath AS file, a.startLine AS line",
				label, t.File, t.name, t.Line-1)}
		},
		callers: placesIn(`\| ([^|]+) \| (\d+) \|`, 0),
	}
}
