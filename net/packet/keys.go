package packet

// Keys is the stream of words that one side mixes into its checksums. It is
// Jenkins's ISAAC but for two things: the seed goes into the three registers
// rather than the table, and each batch is used from its end.
type Keys struct {
	table, batch [256]uint32
	a, b, c      uint32
	left         int
}

// NewKeys returns the stream of a seed from a Connect.
func NewKeys(seed uint32) *Keys {
	k := &Keys{a: seed, b: seed, c: seed}
	var state [8]uint32
	for i := range state {
		state[i] = 0x9E3779B9
	}
	for range 4 {
		mix(&state)
	}
	for step := range 2 * len(k.table) / len(state) {
		row := k.table[step*len(state)%len(k.table):]
		for i := range state {
			state[i] += row[i]
		}
		mix(&state)
		copy(row, state[:])
	}
	return k
}

// shift shifts left by n, or right by -n.
func shift(v uint32, n int) uint32 {
	if n < 0 {
		return v >> -n
	}
	return v << n
}

func mix(s *[8]uint32) {
	for i, n := range [...]int{11, -2, 8, -16, 10, -4, 8, -9} {
		next := (i + 1) % 8
		s[i] ^= shift(s[next], n)
		s[(i+3)%8] += s[i]
		s[next] += s[(i+2)%8]
	}
}

// Next returns the next word.
func (k *Keys) Next() uint32 {
	if k.left == 0 {
		k.refill()
	}
	k.left--
	return k.batch[k.left]
}

func (k *Keys) refill() {
	k.c++
	k.b += k.c
	for i := range k.table {
		old := k.table[i]
		k.a = (k.a ^ shift(k.a, [...]int{13, -6, 2, -16}[i%4])) + k.table[uint8(i+128)]
		k.table[i] = k.table[uint8(old>>2)] + k.a + k.b
		k.b = k.table[uint8(k.table[i]>>10)] + old
		k.batch[i] = k.b
	}
	k.left = len(k.batch)
}
