package packet

import (
	"bytes"
	"slices"
	"testing"
)

// FuzzJoiner cuts a message into fragments, and hands them over in the order that picks gives, with repeats.
func FuzzJoiner(f *testing.F) {
	f.Add([]byte("a message of three parts"), uint8(9), []byte{2, 0, 2, 1, 1})
	f.Add([]byte("one that lacks a part"), uint8(7), []byte{0, 2})
	f.Fuzz(func(t *testing.T, whole []byte, size uint8, picks []byte) {
		parts := slices.Collect(slices.Chunk(whole, int(size)+1))
		if len(parts) == 0 || len(parts) > 256 {
			return
		}
		var joiner Joiner
		var joined [][]byte
		given := map[int]bool{}
		for _, pick := range picks {
			i := int(pick) % len(parts)
			given[i] = true
			each, completed := joiner.Add(&Packet{Fragments: []Fragment{{Sequence: 1, Count: uint16(len(parts)), Index: uint16(i), Data: parts[i]}}})
			for _, m := range completed {
				joined = append(joined, m.Data())
			}
			if m := each[0]; m.Whole() != (len(given) == len(parts)) || m.Whole() && !bytes.HasPrefix(whole[m.Offset(uint16(i)):], parts[i]) {
				t.Fatalf("with %d of %d parts it is whole: %v, and part %d is at %d", len(given), len(parts), m.Whole(), i, m.Offset(uint16(i)))
			}
		}
		if len(given) == len(parts) && (len(joined) != 1 || !bytes.Equal(joined[0], whole)) || len(given) < len(parts) && joined != nil {
			t.Fatalf("%d of %d parts gave %q", len(given), len(parts), joined)
		}
	})
}
