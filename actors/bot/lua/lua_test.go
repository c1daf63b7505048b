package lua

import (
	"context"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"acdream/actors/bot"
	"acdream/actors/command"
	"acdream/actors/view"
)

var update = flag.Bool("update", false, "write the reference")

// table is a game in which every command ends at once, and a host that keeps what it is given.
type table struct {
	Quiet
	given          []command.Command
	printed, typed []string
	data           string
}

func (g *table) Do(_ context.Context, c command.Command) error {
	if _, waits := c.(command.Wait); !waits {
		g.given = append(g.given, c)
	}
	if c == (command.Lifestone{}) {
		return command.Result{Code: command.Refused, Words: "no"}.Err()
	}
	return nil
}

func (*table) View() *view.View          { return nil }
func (*table) Now() time.Duration        { return 0 }
func (g *table) Print(line string)       { g.printed = append(g.printed, line) }
func (g *table) Load() (string, error)   { return g.data, nil }
func (g *table) Save(data string) error  { g.data = data; return nil }
func (g *table) Typed() (lines []string) { lines, g.typed = g.typed, nil; return lines }

func (g *table) run(ctx context.Context, script string) error {
	return Source{"mine.lua", script}.Run(ctx, bot.On(g), g, 1)
}

func TestAScriptCommandsAnswersAndKeeps(t *testing.T) {
	g := &table{typed: []string{"hi there"}}
	err := g.run(t.Context(), `
game.on("hi", function(rest) print("typed", rest) end)
game.attack({id = "0x80000001"})
print(game.lifestone())
game.save({n = 1.5, s = "é" .. 2 .. ("ab"):gsub("b", {b = "c"})})
print(game.load().n, game.load().s, game.me().travelling, game.place(32500, 34600))`)
	want := []string{"typed there", "false no", "1.5 é2ac true 42.2167N, 33.4667E"}
	if err != nil || !slices.Equal(g.printed, want) || g.given[0] != (command.Attack{Target: command.Target{Object: 0x80000001}}) {
		t.Errorf("%v; it printed %q, and gave %v", err, g.printed, g.given)
	}
}

func TestABadScriptIsStoppedWithItsFileAndLine(t *testing.T) {
	const loops, memory = "loops without waiting", "MiB of memory"
	for script, want := range map[string]string{
		`error("oops")`: "oops", `x = = 1`: "near", `game.run("fly away")`: "not a command",
		`io.open("x")`: "non-table", `os.exit()`: "non-table", `require("os")`: "non-function", `loadstring("")`: "non-function", `debug.getinfo(1)`: "non-table",
		`game.run("report x.json")`: "may not", `game.run("shot x.png")`: "may not", `game.run("route record x.nav")`: "may not", `game.run("bot start x.lua")`: "may not",
		`game.say("@passwd a b")`: "password",
		`while true do end`:       loops, `while true do pcall(function() while true do end end) end`: loops, `while true do print(1) end`: loops,
		`local function f() return 1 + f() end f()`:  "overflow",
		`local s = "x" while true do s = s .. s end`: memory, `pcall(string.rep, "x", 1e10)`: memory, `x = ("x"):rep(9999):gsub(".", ("y"):rep(9999))`: memory,
		`x = string.format("%999999s", "")`: "two digits", `x = ("a"):rep(9999):find("a*a*a*a*b")`: "too long",
		`local t = {} for i = 1, 1e9 do t[i] = ("x"):rep(1000) .. i game.wait(1) end`:        memory,
		`local t = {} for i = 1, 1e9 do t[i] = {} t[i][60000] = 1 end`:                       memory,
		`local f for i = 1, 1e9 do local g = f f = function() return g end game.wait(1) end`: memory,
	} {
		if err := new(table).run(t.Context(), "\n"+script); err == nil || !strings.Contains(err.Error(), "mine.lua:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", script, err)
		}
	}
}

func TestTheReferenceIsTheCodes(t *testing.T) {
	const path = "../../../docs/bot-reference.md"
	if *update {
		t.Log(os.WriteFile(path, []byte(Reference()), 0o644))
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != Reference() {
		t.Errorf("write it again, with -update: %v", err)
	}
}

func FuzzScript(f *testing.F) {
	for _, name := range Bundled() {
		source, err := Load(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(source.Text)
	}
	f.Fuzz(func(t *testing.T, script string) {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		g := &table{}
		t.Log(g.run(ctx, script))
		if slices.ContainsFunc(g.given, func(c command.Command) bool { return command.PerformerOf(c) != command.World }) {
			t.Errorf("it gave %v", g.given)
		}
	})
}
