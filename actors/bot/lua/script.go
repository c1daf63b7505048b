// Package lua runs bots that are written in Lua, and that nobody has to trust.
package lua

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"acdream/actors/bot"
	"acdream/content/dat"
	"acdream/content/text"
)

// maxSource bounds a script's file.
const maxSource = 256 << 10

//go:embed bundled/*.lua
var bundled embed.FS

// Source is a script's text, and what its errors call it.
type Source struct{ Name, Text string }

// Bundled lists the bots that come with acdream.
func Bundled() (names []string) {
	files, _ := fs.Glob(bundled, "bundled/*.lua") // the pattern is sound
	for _, file := range files {
		names = append(names, strings.TrimSuffix(filepath.Base(file), ".lua"))
	}
	return names
}

// Load reads a bundled bot or a file, and checks that it is Lua.
func Load(name string) (Source, error) {
	file, err := bundled.Open("bundled/" + strings.ToLower(name) + ".lua")
	if err == nil {
		name = strings.ToLower(name)
	} else {
		name = dat.TidyPath(name)
		file, err = os.Open(name)
	}
	if err != nil {
		return Source{}, fmt.Errorf("%w; the bots that come with acdream are %s", err, strings.Join(Bundled(), ", "))
	}
	words, err := text.Read(file, maxSource)
	if err := errors.Join(err, file.Close()); err != nil {
		return Source{}, fmt.Errorf("%s: %w", name, err)
	}
	source := Source{name, words}
	_, err = source.compiled()
	return source, err
}

// last lets a swarm's bots share their code.
var last atomic.Pointer[program]

type program struct {
	Source
	code *glua.FunctionProto
}

func (s Source) compiled() (*glua.FunctionProto, error) {
	if p := last.Load(); p != nil && p.Source == s {
		return p.code, nil
	}
	code, err := s.compile()
	if err == nil {
		last.Store(&program{s, code})
	}
	return code, err
}

func (s Source) compile() (*glua.FunctionProto, error) {
	if strings.Count(s.Text, "(")+strings.Count(s.Text, "{") > maxSource/8 {
		return nil, fmt.Errorf("%s: it has too many brackets", s.Name)
	}
	chunk, err := parse.Parse(strings.NewReader(s.Text), s.Name)
	if syntax := new(parse.Error); errors.As(err, &syntax) {
		line := syntax.Pos.Line
		if line == parse.EOF {
			line = strings.Count(strings.TrimRight(s.Text, "\n"), "\n") + 1
		}
		return nil, fmt.Errorf("%s:%d: %s near %.40q", s.Name, line, syntax.Message, syntax.Token)
	} else if err != nil {
		return nil, err
	}
	meterJoins(chunk)
	return glua.Compile(chunk, s.Name)
}

// Host is what a script has besides the game.
type Host interface {
	Print(line string)
	// Panel shows some lines, or with none takes the panel away.
	Panel(title string, lines []string)
	// Offer claims a word for the chat, and Typed returns what has been typed with such words since the last call.
	Offer(word string)
	Typed() []string
	Load() (string, error)
	Save(data string) error
}

// Quiet is a Host that shows and keeps nothing.
type Quiet struct{}

func (Quiet) Print(string)           {}
func (Quiet) Panel(string, []string) {}
func (Quiet) Offer(string)           {}
func (Quiet) Typed() []string        { return nil }
func (Quiet) Load() (string, error)  { return "", nil }
func (Quiet) Save(string) error      { return nil }

// Run returns when the script ends, or with the cause of the end of ctx or of the game. A script's own error names its file and line.
func (s Source) Run(ctx context.Context, b *bot.Bot, host Host, seed uint64) error {
	code, err := s.compiled()
	if err != nil {
		return err
	}
	box := newSandbox(ctx, seed)
	defer box.Close()
	(&api{sandbox: box, bot: b, host: host, words: map[string]*glua.LFunction{}}).open()
	box.Push(box.NewFunctionFromProto(code))
	err = box.PCall(0, 0, nil)
	failure := new(glua.ApiError)
	switch {
	case box.ended != nil:
		return box.ended
	case box.broken != nil:
		return box.broken
	case errors.As(err, &failure):
		words := failure.Object.String()
		if !strings.HasPrefix(words, s.Name+":") {
			words = box.where + " " + words
		}
		return errors.New(plain(words))
	}
	return err
}
