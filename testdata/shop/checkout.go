package shop

// Checkout ends a purchase.
func Checkout(store Store, game Game) error {
	game.Save(1)
	return store.Save("order")
}
