package provision

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var someDigest = "@sha256:" + strings.Repeat("0a", 32)

func TestLockSurvivesEverySavedForm(t *testing.T) {
	root := t.TempDir()
	want := &Lock{map[string]LockedImage{"go": {"registry.example.test:5000/a/b" + someDigest, "pins"}}}
	if err := want.Write(root); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(filepath.Join(root, LockName))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	for _, saved := range []string{string(data), "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n"), string(wide)} {
		if got, err := parseLock([]byte(saved)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %v, %v", saved, got, err)
		}
	}
}

func TestLockNamesOnlyDigestsInRegistries(t *testing.T) {
	for image, ok := range map[string]bool{
		"localhost/cg" + someDigest:            true,
		"[::1]:5000/cg" + someDigest:           true,
		"example.test/cg:latest":               false,
		"example.test/cg:tag" + someDigest:     false,
		"example.test/cg@sha256:0a":            false,
		"cg" + someDigest:                      false,
		"oci:5000/cg" + someDigest:             false,
		"--volume=a.b/cg" + someDigest:         false,
		"me:word@example.test/cg" + someDigest: false,
	} {
		if _, err := parseLock([]byte(`{"toolchains": {"go": {"image": "` + image + `"}}}`)); (err == nil) != ok {
			t.Errorf("%s: %v", image, err)
		}
	}
	for _, damaged := range []string{"", "{}", "null", "<<<<<<< HEAD", "\x00"} {
		if _, err := parseLock([]byte(damaged)); err == nil {
			t.Errorf("%q passed for a lock", damaged)
		}
	}
}

func TestTLSIsWaivedOnlyOnLoopback(t *testing.T) {
	for host, want := range map[string]bool{
		"127.0.0.1:5000": true, "localhost": true, "[::1]:5000": true,
		"127.0.0.1.example.test": false, "localhost.example.test": false, "192.0.2.1": false,
	} {
		if got := IsLoopback(host); got != want {
			t.Errorf("%s: %t", host, got)
		}
	}
}
