package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestWith(t *testing.T) {
	want := []Other{{From: "graphs"}, {Name: "pay", From: "oci://host.test/team/billing:main"}}
	for name, content := range map[string]string{
		"cg.yaml": "\ufeffwith:\r\n  - graphs\r\n  - name: pay\r\n    from: oci://host.test/team/billing:main\r\n",
		"cg.json": `{"with": ["graphs", {"name": "pay", "from": "oci://host.test/team/billing:main"}]}`,
	} {
		if c, err := load(t, name, content); err != nil || !slices.Equal(c.With, want) {
			t.Errorf("%s gave %+v, %v", name, c, err)
		}
	}
	for content, fault := range map[string]string{
		"with:\n- {name: a/b, from: x}": `cg.yaml:2: "a/b" is not a name`,
		"with:\n- name: a":              "cg.yaml:2: an entry",
		"with:\n- form: a":              `the nearest known key is "from"`,
	} {
		if _, err := load(t, "cg.yaml", content); err == nil || !strings.Contains(err.Error(), fault) {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

func TestNoGraphDependsOnTheList(t *testing.T) {
	sum := func(content string) [32]byte {
		c, err := load(t, "cg.yaml", content)
		if err != nil {
			t.Fatal(err)
		}
		return c.Sum
	}
	plain := sum("tags: [a]\nfetch: false\n")
	for _, content := range []string{
		"with: a\ntags: [a]\nfetch: false\n",
		"tags: [a]\nwith:\n  - a\n  - {name: b, from: c}\nfetch: false\n",
		"tags: [a]\r\nfetch: false\r\nwith: [a, b]",
	} {
		if sum(content) != plain {
			t.Errorf("the list counts in %q", content)
		}
	}
	if sum("with: [a]\n") != [32]byte{} {
		t.Error("a list alone counts")
	}
	for _, form := range []string{"with: a\ntags: [X]\n", "{with: a, tags: [X]}"} {
		if sum(form) == sum(strings.Replace(form, "X", "Y", 1)) {
			t.Errorf("the tags do not count in %q", form)
		}
	}
}

func TestOnlyABrokenFileWithAListConcernsIt(t *testing.T) {
	for content, concerns := range map[string]bool{"with: a\nwrong: 1": true, "# with: a\nwrong: 1": false, "exclude: [without": false} {
		root := t.TempDir()
		if err := os.WriteFile(filepath.Join(root, "cg.yaml"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Others(root); (err != nil) != concerns {
			t.Errorf("%q gave %v", content, err)
		}
	}
}
