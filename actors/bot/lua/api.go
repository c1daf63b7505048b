package lua

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"

	"acdream/actors/bot"
	"acdream/actors/command"
	"acdream/content/geom"
	"acdream/content/place"
	"acdream/content/text"
)

// What a script may show and keep.
const (
	maxLine       = 500
	maxPanelLines = 12
	maxWords      = 32
	maxData       = 64 << 10
	// maxOutputs is how often it may print or save between two commands.
	maxOutputs = 100
)

// api is the table "game".
type api struct {
	*sandbox
	bot       *bot.Bot
	host      Host
	words     map[string]*glua.LFunction
	answering bool
	outputs   int
}

// nameOf gives goto another, since Lua has that word.
func nameOf(row command.Row) string { return strings.Replace(string(row.Verb()), "goto", "go", 1) }

func (a *api) open() {
	game := a.NewTable()
	set := func(name string, f glua.LGFunction) { game.RawSetString(name, a.NewFunction(f)) }
	for row := range command.All() {
		if bot.Allowed(row) {
			set(nameOf(row), func(l *glua.LState) int { return a.give(l, string(row.Verb())) })
		}
	}
	for _, r := range readers {
		set(r.name, func(l *glua.LState) int {
			l.Push(a.toLua(reflect.ValueOf(a.bot).MethodByName(r.method).Call(nil)[0]))
			return 1
		})
	}
	for _, h := range helpers {
		name, _, _ := strings.Cut(h.call, "(")
		set(name, func(l *glua.LState) int { return h.run(a, l) })
	}
	a.SetGlobal("game", game)
	a.SetGlobal("print", game.RawGetString("print"))
}

var readers = [...]struct{ name, method, help string }{
	{"me", "Me", "The player"},
	{"things", "Things", "A list of the nearest 64 things in sight, the nearest first"},
	{"items", "Items", "A list of what is carried and worn"},
	{"contents", "Contents", "A list of what lies in the open chest or corpse"},
	{"skills", "Skills", "A list of the attributes, the vitals and the trained skills"},
	{"spells", "Spells", "A list of the spells that are known"},
	{"heard", "Heard", "A list of the lines since the last call"},
}

var helpers = [...]struct {
	call, help string
	run        func(*api, *glua.LState) int
}{
	{`run("attack Field Rat")`, "Gives any of the commands below, as a script has it", func(a *api, l *glua.LState) int { return a.give(l, "") }},
	{"wait(seconds)", "Lets time pass", func(a *api, l *glua.LState) int {
		seconds := min(max(float64(l.CheckNumber(1)), 0.05), 86400)
		l.SetTop(0)
		return a.give(l, fmt.Sprintf("wait %.2fs", seconds))
	}},
	{"time()", "The seconds for which the game has run", func(a *api, l *glua.LState) int {
		l.Push(glua.LNumber(a.bot.Now().Round(time.Millisecond).Seconds()))
		return 1
	}},
	{"place(x, y)", "The place on the ground at those metres, for `go`", func(_ *api, l *glua.LState) int {
		c := place.Outdoors(0, geom.At(geom.V(float32(l.CheckNumber(1)), float32(l.CheckNumber(2)), 0))).Coords()
		l.Push(glua.LString(fmt.Sprintf("%.4f%c, %.4f%c", math.Abs(c.North), "SN"[min(1, max(0, int(c.North+1)))], math.Abs(c.East), "WE"[min(1, max(0, int(c.East+1)))])))
		return 1
	}},
	{"print(...)", "Shows a line in the player's own chat", func(a *api, l *glua.LState) int {
		a.output(l)
		a.host.Print(plain(wordsOf(l)))
		return 0
	}},
	{"panel(title, lines)", "Shows up to 12 lines on the screen, until the next call", (*api).panel},
	{"on(word, function)", "Calls the function with the rest of the line when the player types `/word`, as the command in hand ends", (*api).on},
	{"save(table)", "Keeps a table of strings, numbers and booleans by name, of up to 64 KiB, for this script alone", (*api).save},
	{"load()", "Returns that table, or an empty one", (*api).load},
}

func plain(words string) string {
	return text.Plain(strings.ToValidUTF8(words[:min(len(words), maxLine)], ""))
}

// wordsOf takes the id of a thing or an item.
func wordsOf(l *glua.LState) string {
	var words []string
	for i := range min(l.GetTop(), 16) {
		v := l.Get(i + 1)
		if table, ok := v.(*glua.LTable); ok && table.RawGetString("id") != glua.LNil {
			v = table.RawGetString("id")
		}
		words = append(words, plain(v.String()))
	}
	return strings.Join(words, " ")
}

func (a *api) output(l *glua.LState) {
	if a.outputs++; a.outputs > maxOutputs {
		a.breach("it loops without waiting: give a command, or call game.wait")
		l.RaiseError("stopped")
	}
}

// give returns true, or false and the reason. A line that is no command is the script's error.
func (a *api) give(l *glua.LState, verb string) int {
	if a.check(); a.ended != nil || a.broken != nil {
		l.RaiseError("stopped")
	}
	err := a.bot.Do(a.ctx, verb+" "+wordsOf(l))
	a.wake()
	a.outputs = 0
	var failure bot.Failure
	switch {
	case errors.As(err, new(bot.Ended)):
		a.end(err)
		l.RaiseError("stopped")
	case errors.As(err, &failure):
	case err != nil:
		l.RaiseError("%v", err)
	}
	a.answer(l)
	l.Push(glua.LBool(err == nil))
	l.Push(glua.LString(failure.Words))
	return 2
}

func (a *api) answer(l *glua.LState) {
	if a.answering {
		return
	}
	a.answering = true
	defer func() { a.answering = false }()
	for _, line := range a.host.Typed() {
		word, rest, _ := strings.Cut(line, " ")
		if handler := a.words[strings.ToLower(word)]; handler != nil {
			l.Push(handler)
			l.Push(glua.LString(strings.TrimSpace(rest)))
			l.Call(1, 0)
		}
	}
}

var plainWord = regexp.MustCompile(`^[a-z]{1,20}$`)

func (a *api) on(l *glua.LState) int {
	word := strings.ToLower(l.CheckString(1))
	if _, taken := command.Find(word); taken || !plainWord.MatchString(word) || len(a.words) >= maxWords {
		l.ArgError(1, "it must be a word that is no command yet")
	}
	a.words[word] = l.CheckFunction(2)
	a.host.Offer(word)
	return 0
}

func (a *api) panel(l *glua.LState) int {
	a.output(l)
	var lines []string
	for i, table := 1, l.OptTable(2, l.NewTable()); i <= min(table.Len(), maxPanelLines); i++ {
		lines = append(lines, plain(table.RawGetInt(i).String()))
	}
	a.host.Panel(plain(l.OptString(1, "")), lines)
	return 0
}

func (a *api) save(l *glua.LState) int {
	a.output(l)
	data, size := map[string]glua.LValue{}, 0
	l.CheckTable(1).ForEach(func(key, v glua.LValue) {
		size += len(key.String()) + len(v.String()) + 8
		if t := v.Type(); key.Type() != glua.LTString || t != glua.LTString && t != glua.LTNumber && t != glua.LTBool || size > maxData {
			l.ArgError(1, "it can hold 64 KiB of strings, numbers and booleans, by name")
		}
		data[key.String()] = v
	})
	stored, err := json.Marshal(data)
	if err == nil {
		err = a.host.Save(string(stored))
	}
	if err != nil {
		l.RaiseError("%v", err)
	}
	return 0
}

func (a *api) load(l *glua.LState) int {
	var data map[string]any
	stored, err := a.host.Load()
	if err == nil && stored != "" {
		err = json.Unmarshal([]byte(stored), &data)
	}
	if err != nil {
		l.RaiseError("its saved data cannot be read: %v", err)
	}
	table := l.NewTable()
	for key, v := range data {
		table.RawSetString(key, a.toLua(reflect.ValueOf(v)))
	}
	l.Push(table)
	return 1
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

func snake(name string) string { return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2")) }

// fieldNames has each field of the readers' types, as Lua spells it.
var fieldNames = func() map[reflect.Type][]string {
	all := map[reflect.Type][]string{}
	for _, r := range readers {
		t := resultOf(r.method)
		all[t] = nil
		for field := range t.Fields() {
			all[t] = append(all[t], snake(field.Name))
		}
	}
	return all
}()

func resultOf(method string) reflect.Type {
	m, _ := reflect.TypeFor[*bot.Bot]().MethodByName(method)
	if t := m.Type.Out(0); t.Kind() == reflect.Slice {
		return t.Elem()
	}
	return m.Type.Out(0)
}

func (s *sandbox) toLua(v reflect.Value) glua.LValue {
	switch v.Kind() {
	case reflect.String:
		return glua.LString(v.String())
	case reflect.Bool:
		return glua.LBool(v.Bool())
	case reflect.Int:
		return glua.LNumber(v.Int())
	case reflect.Float64:
		return glua.LNumber(v.Float())
	case reflect.Slice:
		list := s.CreateTable(v.Len(), 0)
		for _, item := range v.Seq2() {
			list.Append(s.toLua(item))
		}
		return list
	case reflect.Struct:
		table := s.CreateTable(0, v.NumField())
		for i, name := range fieldNames[v.Type()] {
			table.RawSetString(name, s.toLua(v.Field(i)))
		}
		return table
	default:
		return glua.LNil
	}
}

// Reference returns the page that lists all that a script can call.
func Reference() string {
	var page strings.Builder
	page.WriteString("# What a bot can call\n\nThis page is made from the code: `go test ./actors/bot/lua -update` writes it. [Bots](bots.md) is the guide.\n\n## Reading\n\n")
	page.WriteString("| Lua | Go | Returns | Fields |\n|---|---|---|---|\n")
	for _, r := range readers {
		fmt.Fprintf(&page, "| `game.%s()` | `%s` | %s | `%s` |\n", r.name, r.method, r.help, strings.Join(fieldNames[resultOf(r.method)], "`, `"))
	}
	page.WriteString("\n## The script's own\n\n| Call | Does |\n|---|---|\n")
	for _, h := range helpers {
		fmt.Fprintf(&page, "| `game.%s` | %s |\n", h.call, h.help)
	}
	page.WriteString("\n## Commands\n\nEach waits for its end, and returns `true`, or `false` and the reason. Its arguments are joined with spaces, and a thing or an item stands for its id.\n\n| Call | Does |\n|---|---|\n")
	for row := range command.All() {
		if _, argument, _ := strings.Cut(row.Example, " "); bot.Allowed(row) && row.Verb() != "wait" {
			fmt.Fprintf(&page, "| `game.%s(%s)` | %s |\n", nameOf(row), map[bool]string{true: `"` + argument + `"`}[argument != ""], strings.ReplaceAll(row.Help, "*", `\*`))
		}
	}
	return page.String()
}
