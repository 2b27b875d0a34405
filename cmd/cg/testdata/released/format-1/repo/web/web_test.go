package web

import (
	"testing"

	"example.test/shop/store"
)

func TestCheckout(t *testing.T) {
	if Checkout(&store.DB{}, "a") != "a" {
		t.Fail()
	}
}
