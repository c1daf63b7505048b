package digest

import (
	"fmt"
	"reflect"
	"testing"
	"time"
)

type payload struct {
	Hash  uint64
	Table map[int]int
}

type sample struct {
	Small   uint8
	Wide    uint64
	Words   []string
	Payload *payload
	Next    *sample
	Held    fmt.Stringer
	Path    string `digest:"-"`
}

func base() sample {
	return sample{1, 2, []string{"ab", "c"}, &payload{Hash: 3}, &sample{Small: 4}, time.Duration(5), "here"}
}

func TestEveryPartOfAValueCounts(t *testing.T) {
	for name, c := range map[string]struct {
		change  func(*sample)
		differs bool
	}{
		"a copy":           {func(*sample) {}, false},
		"a skipped field":  {func(s *sample) { s.Path = "there" }, false},
		"a payload's body": {func(s *sample) { s.Payload.Table = map[int]int{1: 1} }, false},
		"a payload's hash": {func(s *sample) { s.Payload.Hash++ }, true},
		"a number":         {func(s *sample) { s.Wide++ }, true},
		"string borders":   {func(s *sample) { s.Words = []string{"a", "bc"} }, true},
		"behind a pointer": {func(s *sample) { s.Next.Small++ }, true},
		"a held value":     {func(s *sample) { s.Held = time.Duration(6) }, true},
		"a held type":      {func(s *sample) { s.Held = time.Month(5) }, true},
	} {
		changed := base()
		c.change(&changed)
		if differs := Of(changed) != Of(base()); differs != c.differs {
			t.Errorf("%s: the digest differs: %v, want %v", name, differs, c.differs)
		}
	}
}

func TestCheckRefusesMaps(t *testing.T) {
	if err := Check(reflect.TypeFor[sample]()); err != nil {
		t.Error(err)
	}
	if Check(reflect.TypeFor[payload]()) == nil {
		t.Error("a map passed")
	}
}
