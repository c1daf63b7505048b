package id

import (
	"encoding"
	"fmt"
	"testing"
)

func FuzzUnmarshalText(f *testing.F) {
	for _, seed := range []string{"a9b4", "0xA9B4FFFF", " 0XA9B40019 ", "0x", "100000000"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		readsBack[Record](t, text)
		readsBack[Landblock](t, text)
		readsBack[Cell](t, text)
	})
}

func readsBack[T comparable, P interface {
	*T
	encoding.TextUnmarshaler
}](t *testing.T, text []byte) {
	var first, again T
	if P(&first).UnmarshalText(text) != nil {
		return
	}
	if err := P(&again).UnmarshalText(fmt.Append(nil, first)); err != nil || again != first {
		t.Errorf("%v is read back as %v: %v", first, again, err)
	}
}
