package message

import (
	"fmt"

	"acdream/content/id"
)

// The pieces of a game of chess are objects on a board in the world, so only the words are left to a client.

// Square counts files and ranks from 0.
type Square struct{ File, Rank int32 }

func (s Square) String() string {
	if s.File < 0 || s.File > 7 || s.Rank < 0 || s.Rank > 7 {
		return "?"
	}
	return fmt.Sprintf("%c%d", 'a'+s.File, s.Rank+1)
}

func square(c *coder, s *Square) {
	u32(c, &s.File)
	u32(c, &s.Rank)
}

// AtBoard is a board, and a side or a result. White is 0 and black 1.
type AtBoard struct {
	Board id.Object
	Value int32
}

func (m *AtBoard) layout(c *coder) {
	u32(c, &m.Board)
	u32(c, &m.Value)
}

func (m *AtBoard) side() string { return map[int32]string{0: "white", 1: "black"}[m.Value] }

// Requests and news.

type (
	// JoinGame sits down at a chess board.
	JoinGame struct{ AtBoard }
	// ResignGame gives the game up.
	ResignGame struct{ Bare }
	// PassMove leaves the turn to the other side.
	PassMove struct{ Bare }
	// OfferDraw offers a draw, or takes the offer back.
	OfferDraw struct{ Switch }
	// MovePiece plays from one square to another.
	MovePiece struct{ From, To Square }

	// GameJoined answers JoinGame with the player's side.
	GameJoined struct{ AtBoard }
	// GameStarted says which side moves first.
	GameStarted struct{ AtBoard }
	// MoveJudged answers MovePiece.
	MoveJudged struct{ AtBoard }
	// GameOver names the side that won.
	GameOver struct{ AtBoard }
	// DrawOffered passes on the other side's OfferDraw.
	DrawOffered struct {
		AtBoard
		Switch
	}
	// OpponentMoved has no squares for a pass, and only To for a move on a grid.
	OpponentMoved struct {
		AtBoard
		MovePiece
	}
)

func (m *MovePiece) layout(c *coder) {
	square(c, &m.From)
	square(c, &m.To)
}

func (m *DrawOffered) layout(c *coder) {
	m.AtBoard.layout(c)
	m.Switch.layout(c)
}

func (m *OpponentMoved) layout(c *coder) {
	const grid, fromTo = 4, 5
	m.AtBoard.layout(c)
	kind := c.number(4, fromTo)
	c.filler(0) // the player
	switch kind {
	case grid:
		square(c, &m.To)
	case fromTo:
		m.MovePiece.layout(c)
	}
}

func (m *GameJoined) Line() string {
	if m.side() == "" {
		return "You cannot join that game."
	}
	return "You play " + m.side() + "."
}

func (m *GameStarted) Line() string { return "The game begins, with " + m.side() + " to move." }

func (m *MoveJudged) Line() string {
	if m.Value > 0 {
		return ""
	}
	return "That move is not allowed."
}

func (m *GameOver) Line() string {
	if m.side() == "" {
		return "The game is over, and nobody has won."
	}
	return "The game is over, and " + m.side() + " has won."
}

func (m *DrawOffered) Line() string {
	if m.On {
		return "Your opponent offers a draw."
	}
	return "Your opponent takes back the offer of a draw."
}

func (m *OpponentMoved) Line() string {
	if m.From == m.To {
		return "It is your move."
	}
	return fmt.Sprintf("Your opponent moves from %v to %v.", m.From, m.To)
}
