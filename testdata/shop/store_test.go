package shop

import "testing"

func TestDisk(t *testing.T) {
	if err := (Disk{}).Save("a"); err != nil {
		t.Fatal(err)
	}
}
