// Package screens is the pages that stand in place of the world: the first start, the
// folder browser, the login, the characters, their making, and progress. Each is given all that it shows,
// and asks for one thing, its Answer. None reads a file or talks to a server.
package screens

import (
	"acdream/render/input"
	"acdream/render/panels"
	"acdream/render/ui"
)

const cardWidth = 440

// Screen is a page that stands in place of the world, until it has given an Answer.
type Screen interface {
	// Name says which screen it is, for the window's title.
	Name() string
	// Open is called when it is shown. It may give the keyboard to another widget than the first.
	Open(form *ui.Form)
	// Layout is called for each key and click, and once to draw.
	Layout(c *panels.Context)
}

// WorldShower is a Screen behind which the world is not dimmed.
type WorldShower interface{ ShowsWorld() }

// Answer is what the player chose on a Screen.
type Answer struct {
	To     Screen
	Choice Choice
	// Text is the folder, the server or the character.
	Text   string
	Figure Figure
	// The password goes only to the socket: no other request ever holds it.
	Account, Password string
	// Character is that of a profile, and Remember asks for the password to go into the keyring.
	Character string
	Remember  bool
}

func (Answer) IsRequest() {}

// Choice is the kind of an Answer.
type Choice uint8

// The choices.
const (
	Back      Choice = iota // or cancel
	Accept                  // the world, login or character that Text names
	Browse                  // list the folder that Text names
	Explore                 // go on without a server
	Create                  // a character: the one in Figure, if the screen has chosen one
	Preview                 // show Figure; the screen stays
	Delete                  // the character that Text names
	Restore                 // likewise
	Join                    // a server of the built-in world
	Reconnect               // as the character whose connection was lost
)

// card is a ui.Card that begins with what has gone wrong, if anything has.
func card(u *ui.UI, title, problem string, width, height float32) ui.Rect {
	room := u.Card(title, width, height+u.ProblemHeight(problem, width))
	u.Problem(&room, problem)
	return room
}

// backButton takes the left of a row. It answers Back, and Escape presses it too.
func backButton(c *panels.Context, s Screen, row *ui.Rect, label string) {
	if c.UI.Button(row.CutLeft(ui.ButtonWidth), label) || c.UI.Pressed(input.KeyEscape) {
		c.Ask(Answer{To: s, Choice: Back})
	}
	row.CutLeft(ui.Gap)
}
