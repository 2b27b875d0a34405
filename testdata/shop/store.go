// Package shop is the example in the README.
package shop

// A Store keeps orders.
type Store interface {
	Save(order string) error
}

// Disk is a Store.
type Disk struct{}

// Save writes an order.
func (Disk) Save(order string) error { return nil }

// A Game has a method of the same name, and is no Store.
type Game struct{}

// Save writes a slot.
func (Game) Save(slot int) {}
