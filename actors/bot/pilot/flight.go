package pilot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"acdream/actors/bot"
	"acdream/actors/bot/lua"
	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/recording"
	"acdream/actors/view"
	"acdream/content/output"
)

// flight is one running bot. It is that bot's bot.Game, and its lua.Host.
type flight struct {
	*client.Client
	run    *client.Run
	name   string
	script bool
	bot    *bot.Bot
	stop   context.CancelCauseFunc
	landed chan struct{}
	drives atomic.Bool // it has done more than wait

	mu           sync.Mutex
	words, typed []string
}

func (f *flight) Do(ctx context.Context, c command.Command) error {
	switch c.(type) {
	case command.Wait, command.Settle:
	default:
		f.drives.Store(true)
	}
	return f.Client.Do(ctx, c)
}

// Print names the bot, so that it cannot pass for the server.
func (f *flight) Print(line string) {
	f.run.Tell(view.Heard{Text: "[" + filepath.Base(f.name) + "] " + line})
}

func (f *flight) Panel(title string, lines []string) {
	f.run.Tell(view.Posted{By: f.name, Title: title, Lines: lines})
}

func (f *flight) Offer(word string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !slices.Contains(f.words, word) {
		f.words = append(f.words, word)
	}
}

func (f *flight) takes(line string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	word, _, _ := strings.Cut(strings.ToLower(line), " ")
	if !slices.Contains(f.words, word) {
		return false
	}
	f.typed = append(f.typed, line)
	return true
}

func (f *flight) Typed() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	typed := f.typed
	f.typed = nil
	return typed
}

// dataFile goes by the script's whole path, so that one cannot read another's by taking its name.
func (f *flight) dataFile() (string, error) {
	journals, err := recording.DefaultDir()
	whole := f.name
	if err == nil && !slices.Contains(lua.Bundled(), whole) {
		whole, err = filepath.Abs(whole)
	}
	return filepath.Join(filepath.Dir(journals), "bots", fmt.Sprintf("%s-%08x.json", filepath.Base(f.name), uint32(xxh3.HashString(whole)))), err
}

func (f *flight) Load() (string, error) {
	path, err := f.dataFile()
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

func (f *flight) Save(data string) error {
	path, err := f.dataFile()
	if err != nil {
		return err
	}
	return output.BotData.WriteBytes(path, []byte(data))
}
