package main

import (
	"net/http"

	"example.test/shop/store"
	"example.test/shop/web"
)

func main() {
	db := &store.DB{}
	db.Save("größe" + web.Checkout(db, "first"))
	http.ListenAndServe("", web.Routes())
}
