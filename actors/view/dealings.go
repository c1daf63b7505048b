package view

import (
	"acdream/content/id"
	"acdream/content/rules"
	"acdream/net/message"
)

// Shop is the vendor that the player deals with. With none, Vendor is zero.
type Shop struct {
	Vendor id.Object
	Name   string
	Rates  rules.Rates
	Wares  []Ware
	// What the vendor buys.
	Takes rules.ItemType
	// Currency is the class of what is paid with, and CurrencyName its plural. For coins it is zero.
	Currency     uint32
	CurrencyName string
	Hash         uint64
}

// Ware is something for sale.
type Ware struct {
	Item
	Stock int // or message.Unlimited
}

// Whole reports whether it goes only as it is, as a stack does that a player has sold.
func (w *Ware) Whole() bool { return w.Stock > 1 && w.Stock == w.Count() }

// Least returns the fewest that can be bought.
func (w *Ware) Least() int {
	if w.Whole() {
		return w.Count()
	}
	return 1
}

// Funds returns how much the player has of what the vendor is paid with.
func (s *Shop) Funds(v *Inventory, coins int) (funds int) {
	if s.Currency == 0 {
		return coins
	}
	for item := range v.InPacks {
		if item.Class == s.Currency {
			funds += item.Count()
		}
	}
	return funds
}

// Price returns what some of a ware cost.
func (s *Shop) Price(ware *Ware, count int) int { return s.Rates.Price(ware.Item.Item, count) }

// Buys reports whether the vendor would buy an item.
func (s *Shop) Buys(item *Item) bool { return item.Type&s.Takes != 0 && item.Value > 0 }

// Examined is what the server last said of an object that the player examined. With none, GUID is zero.
type Examined struct {
	GUID  id.Object
	Name  string
	Icon  Icon
	Facts []Fact
	// Inscription can be changed if Inscribable.
	Inscription string
	Inscribable bool
	Hash        uint64
}

// Fact is one line of an Examined. One with no Label is a paragraph.
type Fact struct{ Label, Value string }

// Book is the book that is open. With none, GUID is zero.
type Book struct {
	GUID                    id.Object
	Name                    string
	Pages                   []Page
	MaxPages, MaxCharacters int
	Hash                    uint64
}

// Page has no Text until it has been Fetched.
type Page struct {
	Author, Text      string
	Fetched, Writable bool
}

// Questions is what the server waits for a yes or a no to, oldest first.
type Questions struct{ Open []Question }

// Question is one of those.
type Question struct {
	ID   message.QuestionID
	Text string
}
