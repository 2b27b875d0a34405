// Package web takes orders.
package web

import (
	"net/http"
	"os"

	"example.test/shop/store"
)

// Routes returns the shop's handlers.
func Routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /orders/{id}", showOrder)
	return mux
}

func showOrder(w http.ResponseWriter, r *http.Request) {
	w.Write([]byte(os.Getenv("SHOP_NAME")))
}

// Checkout completes a purchase.
func Checkout(s store.Saver, order string) string {
	s.Save(order)
	return order
}
