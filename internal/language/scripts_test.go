package language

import "testing"

func TestAScriptGoesByItsFirstLine(t *testing.T) {
	for _, c := range [][3]string{
		{"bin/job", "#!/usr/bin/python3.12 -u\n", "python"},
		{"bin/job", "#! /usr/bin/env -S A=1 uv run --script\n", "python"},
		{"bin/job", "#!/usr/bin/env node", "javascript"},
		{"bin/job", "#!/usr/bin/env -S npx tsx\n", "typescript"},
		{"bin/job", "#!/usr/bin/env nix-shell -p python3\n", ""},
		{"bin/job", "#!/bin/sh\npython\n", ""},
		{"bin/job", "#!\n", ""},
		{"bin/job", "# python\n", ""},
		{"job.rb", "#!/usr/bin/python\n", "ruby"},
	} {
		if got := OfFile(c[0], []byte(c[1])).Name; got != c[2] {
			t.Errorf("%s with %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
