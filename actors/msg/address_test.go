package msg

import "testing"

func FuzzParseAddress(f *testing.F) {
	for _, seed := range []string{"world", "Socket", "dat/3", "pak/64", "guest/-1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		address, err := ParseAddress(name)
		if err != nil {
			return
		}
		if again, err := ParseAddress(AddressName(address)); err != nil || again != address {
			t.Errorf("%v is read back as %v: %v", address, again, err)
		}
	})
}
