package versions

import (
	"strings"
	"testing"
)

func TestAdmits(t *testing.T) {
	for _, c := range []struct {
		scheme                    Scheme
		written, yes, no, unknown string
	}{
		{Go, "v1.2.0", "v1.2.0 1.2.0", "v1.2.1 v1.2.0-rc.1 v1.1.0", "main"},
		{Go, "v2.0.0+incompatible", "v2.0.0", "v2.1.0", ""},
		{Go, "v0.0.0-20240101000000-abcdefabcdef", "v0.0.0-20240101000000-abcdefabcdef", "v1.0.0", ""},
		{NPM, "", "1.0.0 main", "", ""},
		{NPM, "^1.2.3", "1.2.3 1.10.0 v1.3.0+build", "1.2.2 2.0.0 1.3.0-beta.1", "1.x"},
		{NPM, "^0.2", "0.2.0 0.2.9", "0.3.0", ""},
		{NPM, "^0.0.3", "0.0.3", "0.0.4", ""},
		{NPM, "~1.2", "1.2.9", "1.3.0", ""},
		{NPM, "1.x || >= 3.1 <4", "1.9.0 3.1.0", "2.0.0 3.0.9 4.0.0", ""},
		{NPM, "1.2 - 2.3", "1.2.0 2.3.9", "2.4.0", ""},
		{NPM, ">1.2", "1.3.0", "1.2.9", ""},
		{NPM, "^2.0.0-beta.2", "2.0.0-beta.10 2.0.0-rc 2.1.0", "2.0.0-beta 2.0.0-beta.1", ""},
		{NPM, "0.1 ~0.1.0-alpha", "0.1.0", "0.1.0-rc", ""},
		{NPM, "latest", "", "", "1.0.0"},
		{Cargo, "1.2", "1.2.0 1.9.0", "1.1.0 2.0.0", ""},
		{Cargo, "0.4.1", "0.4.7", "0.5.0", ""},
		{Cargo, "=1.2", "1.2.5", "1.3.0", ""},
		{Cargo, "1.2.*", "1.2.5", "1.3.0", ""},
		{Cargo, ">=1.2, <1.5", "1.4.9", "1.5.0", ""},
		{Python, ">=8.1,<9", "8.1 8.5.0.dev 8.1.0.post1", "8.1rc1 9.0 9.0a1 1!8.5", "8.x 8.1-foo"},
		{Python, "~=1.4.2", "1.4.9", "1.5 1.4.1", ""},
		{Python, "~=1.4", "1.9", "2.0", ""},
		{Python, "==1.4", "1.4.0 1.4+local", "1.4.1 1.4.post1", ""},
		{Python, "==1.*, != 1.5.*", "1.4 1.6", "1.5.2 2", ""},
		{Python, "<2.post1", "2.0rc1 2", "2.post1.dev1", ""},
		{Python, ">1.7", "1.7.1", "1.7.0.post1", ""},
		{Python, ">=1.0a2", "1.0b1 1.0.RC1", "1.0a1 1.0a2.dev1 1.0.dev9", ""},
		{Python, "^1.2 || ~3.1", "1.9 3.1.4", "2.0 3.2", ""},
		{Maven, "1.2", "1.2.0 1.2.Final", "1.3 1.2-SNAPSHOT", ""},
		{Maven, "33.0-jre", "33.0.0-jre", "33.0-android", ""},
		{Maven, "[1.0,2.0)", "1.0 1.0-sp1 2.0-SNAPSHOT", "1.0-RC1 2.0", ""},
		{Maven, "(,1.0],[1.2],(2,)", "0.9 1.2 2.1", "1.1 2", ""},
		{Maven, "]1.0, 2.0[!!1.5", "1.9", "1.0 2.0", ""},
		{Maven, "1.+", "1.9", "2.0", ""},
		{Maven, "latest.release", "", "", "1.0"},
		{Maven, "[1.0", "", "", "1.0"},
	} {
		for i, list := range []string{c.yes, c.no, c.unknown} {
			for version := range strings.FieldsSeq(list) {
				if admits, known := c.scheme.Admits(c.written, version); admits != (i == 0) || known != (i != 2) {
					t.Errorf("%q and %s: admits %t, known %t", c.written, version, admits, known)
				}
			}
		}
	}
}
