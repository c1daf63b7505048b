package checkpoints

import (
	"bytes"
	"encoding/binary"
	"testing"

	"acdream/actors/runtime/snapshot"
)

func sealed(name string, body []byte) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, checksum(name, body)), body...)
}

func FuzzDecode(f *testing.F) {
	encoder, _ := codec()
	f.Add(encoder.EncodeAll([]byte("a state"), nil))
	f.Fuzz(func(t *testing.T, body []byte) {
		if state, _ := decode("its name", sealed("its name", body)); len(state) > snapshot.MaxBytes {
			t.Fatalf("%d bytes gave %d", len(body), len(state))
		}
		if _, err := decode("another name", sealed("its name", body)); err == nil {
			t.Fatal("a checkpoint that was renamed is taken")
		}
		if state, err := decode("its name", sealed("its name", encoder.EncodeAll(body, nil))); err != nil || !bytes.Equal(state, body) {
			t.Fatalf("%q came back as %q: %v", body, state, err)
		}
	})
}
