// Package bot lets a Go program play the game. A bot reads the game's state and what is said, and gives the commands
// that a player can type, waiting for each to end. It runs outside the actors, so a replay needs no bot.
package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"acdream/actors/command"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
)

// maxUnread is how many lines a bot may leave unread before the oldest are dropped.
const maxUnread = 1000

// Game is a running client, as a Bot uses it.
type Game interface {
	Do(ctx context.Context, c command.Command) error
	// View returns the last frame's, or nil.
	View() *view.View
	Now() time.Duration
}

// Failure is a command that did not work. The game goes on.
type Failure = command.Failure

// Ended means that the game or the context has.
type Ended struct{ error }

func (e Ended) Unwrap() error { return e.error }

// Line is something heard. Channel is system, speech, tell, emote, fighting, magic, fellowship, allegiance, general, trade, lfg or roleplay.
type Line struct{ Channel, From, Text string }

var channelNames = [...]string{"system", "speech", "tell", "emote", "fighting", "magic", "fellowship", "allegiance", "general", "trade", "lfg", "roleplay"}

// Bot plays one character. One goroutine may use it at a time.
type Bot struct {
	game  Game
	close func() error

	mu     sync.Mutex
	unread []Line
}

// On returns a bot for a game that someone else runs, and whose events they give to Hear.
func On(game Game) *Bot { return &Bot{game: game, close: func() error { return nil }} }

// Hear may be called by any goroutine.
func (b *Bot) Hear(event kernel.Message) {
	if heard, ok := event.(view.Heard); ok && int(heard.Channel) < len(channelNames) {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.unread = append(b.unread[max(0, len(b.unread)-maxUnread+1):], Line{channelNames[heard.Channel], heard.From, heard.Text})
	}
}

// Heard returns the lines since the last call.
func (b *Bot) Heard() []Line {
	b.mu.Lock()
	defer b.mu.Unlock()
	lines := b.unread
	b.unread = nil
	return lines
}

// Allowed reports whether a bot may give a command. Those that touch files or the connection are the player's alone.
func Allowed(row command.Row) bool { return row.Example != "" && row.By == command.World }

// Do gives commands as a script has them, each when the last has ended, and stops at the first that fails.
// The state that is read afterwards is no older than their end.
func (b *Bot) Do(ctx context.Context, lines ...string) error {
	for _, line := range lines {
		c, err := command.Parse(line)
		if err != nil {
			return err
		}
		if row, _ := command.Find(string(c.Verb())); !Allowed(row) {
			return fmt.Errorf("a bot may not give the command %q", row.Verb())
		}
		err = b.give(ctx, c)
		if _, waited := c.(command.Wait); !waited && !errors.As(err, new(Ended)) {
			err = cmp.Or(b.give(ctx, command.Wait{Duration: time.Second / 15}), err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *Bot) give(ctx context.Context, c command.Command) error {
	err := b.game.Do(ctx, c)
	if err != nil && !errors.As(err, new(Failure)) {
		return Ended{err}
	}
	return err
}

// Now returns how long the game has run.
func (b *Bot) Now() time.Duration { return b.game.Now() }

// Close logs off a bot that Join has made.
func (b *Bot) Close() error { return b.close() }
