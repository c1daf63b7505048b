package lua

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime/metrics"
	"strings"
	"time"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The limits of a script.
const (
	maxMemory = 16 << 20
	maxString = 1 << 20
	maxList   = 1 << 16
	// maxSteps and maxThought bound what it does between two commands.
	maxSteps   = 5_000_000
	maxThought = 5 * time.Second
	// maxMatching bounds the worst case of one pattern, which nothing can interrupt.
	maxMatching = 2e8

	checkEvery = 128 // steps
)

func init() { glua.MaxArrayIndex = maxList } // or one assignment could fill a gigabyte

// joinName is no name that a script can write.
const joinName = "(join)"

// sandbox is a Lua state with limits, and with nothing that reaches outside.
type sandbox struct {
	*glua.LState
	ctx           context.Context
	ended, broken error // from outside, and by a limit
	stop          chan struct{}

	where     string // the file and line, as of the last check
	steps     int
	wokeAt    time.Time
	allocated [1]metrics.Sample
	lastBytes uint64
	unweighed uint64 // bytes that the process has allocated while the script ran, since it was last weighed
}

// meter is a context whose Done the interpreter calls before each step.
type meter struct {
	context.Context
	box *sandbox
}

func (m meter) Done() <-chan struct{} {
	if m.box.steps++; m.box.steps%checkEvery == 0 {
		m.box.check()
	}
	return m.box.stop
}

func (meter) Err() error { return errors.New("stopped") }

func newSandbox(ctx context.Context, seed uint64) *sandbox {
	s := &sandbox{ctx: ctx, stop: make(chan struct{})}
	s.LState = glua.NewState(glua.Options{SkipOpenLibs: true, CallStackSize: 200, RegistrySize: 256, RegistryMaxSize: 16 << 10, MinimizeStackMemory: true})
	for _, open := range []glua.LGFunction{glua.OpenBase, glua.OpenString, glua.OpenTable, glua.OpenMath} {
		s.Push(s.NewFunction(open))
		s.Call(0, 0)
	}
	for name := range strings.FieldsSeq("dofile loadfile load loadstring require module getfenv setfenv collectgarbage newproxy _printregs") {
		s.SetGlobal(name, glua.LNil)
	}
	s.guardStrings()
	random := rand.New(rand.NewPCG(seed, 0))
	s.SetField(s.GetGlobal("math"), "randomseed", s.NewFunction(func(*glua.LState) int { return 0 }))
	s.SetField(s.GetGlobal("math"), "random", s.NewFunction(func(l *glua.LState) int {
		n, least := random.Float64(), 1
		if l.GetTop() > 1 {
			least = l.CheckInt(1)
		}
		if l.GetTop() > 0 {
			n = float64(least + int(n*float64(l.CheckInt(l.GetTop())-least+1)))
		}
		l.Push(glua.LNumber(n))
		return 1
	}))
	s.allocated[0].Name = "/gc/heap/allocs:bytes"
	s.wake()
	s.SetContext(meter{context.Background(), s})
	return s
}

// wake is for when a command has ended.
func (s *sandbox) wake() {
	metrics.Read(s.allocated[:])
	s.steps, s.wokeAt, s.lastBytes = 0, time.Now(), s.allocated[0].Value.Uint64()
}

func (s *sandbox) check() {
	s.locate()
	metrics.Read(s.allocated[:])
	now := s.allocated[0].Value.Uint64()
	s.unweighed, s.lastBytes = s.unweighed+now-s.lastBytes, now
	switch {
	case s.ctx.Err() != nil:
		s.end(context.Cause(s.ctx))
	case s.steps > maxSteps || time.Since(s.wokeAt) > maxThought:
		s.breach("it loops without waiting: give a command, or call game.wait")
	case s.unweighed > maxMemory/2:
		s.unweighed = 0
		if weigh(reflect.ValueOf(s.LState)) > maxMemory {
			s.breach(fmt.Sprintf("it has passed its limit of %d MiB of memory", maxMemory>>20))
		}
	}
}

// end and breach stop the script at its next step, whatever pcall it is in.
func (s *sandbox) end(cause error) {
	if s.ended == nil && s.broken == nil {
		s.ended = cause
		close(s.stop)
	}
}

func (s *sandbox) breach(words string) {
	if s.ended != nil || s.broken != nil {
		return
	}
	s.locate()
	s.broken = errors.New(s.where + " " + words)
	close(s.stop)
}

func (s *sandbox) locate() {
	s.where = s.Where(0)
	for level := 1; strings.HasPrefix(s.where, "[G]") && level < 4; level++ {
		s.where = s.Where(level)
	}
}

// weigh returns about how many bytes the interpreter's own types hold, from a root. It stops counting past maxMemory.
func weigh(root reflect.Value) (bytes int) {
	seen, todo := map[uintptr]bool{}, []reflect.Value{root}
	first := func(v reflect.Value) bool {
		had := seen[v.Pointer()]
		seen[v.Pointer()] = true
		return !had
	}
	for len(todo) > 0 && bytes <= maxMemory {
		v := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		switch kind := v.Kind(); {
		case kind == reflect.Invalid, v.Type().PkgPath() != "" && v.Type().PkgPath() != root.Type().Elem().PkgPath() && kind != reflect.String:
		case kind == reflect.String && (v.Len() < 64 || first(v)):
			bytes += v.Len()
		case kind == reflect.Interface && !v.IsNil(), kind == reflect.Pointer && !v.IsNil() && first(v):
			bytes, todo = bytes+int(v.Elem().Type().Size()), append(todo, v.Elem())
		case kind == reflect.Struct:
			for i := range v.NumField() {
				todo = append(todo, v.Field(i))
			}
		case kind == reflect.Slice, kind == reflect.Array:
			bytes += v.Cap() * int(v.Type().Elem().Size())
			for i := range v.Len() {
				todo = append(todo, v.Index(i))
			}
		case kind == reflect.Map:
			bytes += 48 * v.Len()
			for key, value := range v.Seq2() {
				todo = append(todo, key, value)
			}
		}
	}
	return bytes
}

// meterJoins turns each a..b into a call, since a few of those can make a string of any length.
func meterJoins(chunk []ast.Stmt) {
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Interface, reflect.Pointer:
			if v.IsNil() {
				return
			}
			visit(v.Elem())
			if join, ok := reflect.TypeAssert[*ast.StringConcatOpExpr](v); ok && v.Kind() == reflect.Interface {
				call := &ast.FuncCallExpr{Func: &ast.IdentExpr{Value: joinName}, Args: []ast.Expr{join.Lhs, join.Rhs}, AdjustRet: true}
				for _, node := range []ast.Expr{call, call.Func} {
					node.SetLine(join.Line())
					node.SetLastLine(join.Line())
				}
				v.Set(reflect.ValueOf(call))
			}
		case reflect.Slice:
			for _, item := range v.Seq2() {
				visit(item)
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				if field.IsExported() {
					visit(value)
				}
			}
		default:
		}
	}
	visit(reflect.ValueOf(chunk))
}

var (
	wideFormat = regexp.MustCompile(`%[^a-zA-Z%]*(\d{3}|[*\[])`)
	repeats    = regexp.MustCompile(`%.|\[[^\]]*\]|([*+?-])`)
)

func (s *sandbox) allow(bytes float64) {
	if bytes > maxString {
		s.breach(fmt.Sprintf("a string would pass its limit of %d MiB of memory", maxString>>20))
		s.RaiseError("stopped")
	}
}

// guardStrings has each function that can make much of little say beforehand how much.
func (s *sandbox) guardStrings() {
	size := func(v glua.LValue) float64 { return float64(len(glua.LVAsString(v))) }
	guard := func(library, name string, before func(l *glua.LState)) {
		plain, _ := s.GetField(s.GetGlobal(library), name).(*glua.LFunction)
		run := plain.GFunction
		plain.GFunction = func(l *glua.LState) int {
			before(l)
			return run(l)
		}
	}
	s.SetGlobal(joinName, s.NewFunction(func(l *glua.LState) int {
		a, b := l.Get(1), l.Get(2)
		if !glua.LVCanConvToString(a) || !glua.LVCanConvToString(b) {
			l.RaiseError("a %v and a %v cannot be joined", a.Type(), b.Type())
		}
		s.allow(size(a) + size(b))
		l.Push(glua.LString(glua.LVAsString(a) + glua.LVAsString(b)))
		return 1
	}))
	guard("string", "rep", func(l *glua.LState) { s.allow(size(l.Get(1)) * float64(l.CheckNumber(2))) })
	guard("string", "format", func(l *glua.LState) {
		if wideFormat.MatchString(l.CheckString(1)) {
			l.ArgError(1, "a width has two digits at most")
		}
		var sum float64
		for i := range l.GetTop() {
			sum += size(l.Get(i + 1))
		}
		s.allow(sum)
	})
	guard("table", "concat", func(l *glua.LState) {
		var sum float64
		l.CheckTable(1).ForEach(func(_, v glua.LValue) { sum += size(v) + size(l.Get(2)) })
		s.allow(sum)
	})
	for name := range strings.FieldsSeq("find match gmatch gsub") {
		guard("string", name, s.allowPattern)
	}
	guard("string", "gsub", func(l *glua.LState) {
		subject, with := size(l.Get(1)), l.Get(3)
		if glua.LVCanConvToString(with) {
			s.allow(subject * (size(with) + 1))
			return
		}
		l.Replace(3, l.NewFunction(func(l *glua.LState) int {
			if table, ok := with.(*glua.LTable); ok {
				l.Push(l.GetTable(table, l.Get(1)))
			} else {
				l.Insert(with, 1)
				l.Call(l.GetTop()-1, 1)
			}
			subject += size(l.Get(-1))
			s.allow(subject)
			return 1
		}))
	})
}

// allowPattern counts the ways in which a pattern's repeats could share out a subject.
func (s *sandbox) allowPattern(l *glua.LState) {
	length, pattern, ways, n := float64(len(l.CheckString(1))), l.CheckString(2), 1.0, 0.0
	more := func() { n++; ways *= (length + n) / n }
	if !strings.HasPrefix(pattern, "^") {
		more()
	}
	for _, found := range repeats.FindAllStringSubmatch(pattern, -1) {
		if found[1] != "" {
			more()
		}
	}
	if ways*float64(1+len(pattern)/16) > maxMatching {
		s.breach("that pattern could take too long on so much text")
		l.RaiseError("stopped")
	}
}
