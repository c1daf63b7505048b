package upload

import "slices"

// The sizes of arrays, unless one layer is larger. Each of a shelf is twice the last, up to the most.
// Those of dyed textures grow faster, since a crowd takes a call for each array that it wears.
const (
	firstArrayBytes, mostArrayBytes = 128 << 10, 2 << 20
	firstDyedBytes, mostDyedBytes   = 2 << 20, 16 << 20
)

// shelf names the arrays that a texture may lie in.
type shelf struct {
	Shape
	dyed  bool
	large bool // it counts towards the limit
}

// shelves hands out layers of arrays, and keeps an array while any is in use.
type shelves struct {
	out       *packer
	maxLayers int
	arrays    map[shelf][]*array
}

type array struct {
	Array
	shelf shelf
	taken []bool
	used  int
}

// slot is a layer. The zero slot is none.
type slot struct {
	array *array
	layer int
}

func (a *array) hasRoom() bool { return a.used < a.Layers }

// nextLayers returns the size of a shelf's next array.
func (s *shelves) nextLayers(on shelf) int {
	earlier := min(len(s.arrays[on]), 8)
	bytes := min(firstArrayBytes<<earlier, mostArrayBytes)
	if on.dyed {
		bytes = min(firstDyedBytes<<(3*earlier), mostDyedBytes)
	}
	return max(1, min(bytes/on.Bytes(), s.maxLayers))
}

// growth returns the bytes by which the arrays would grow for one more layer.
func (s *shelves) growth(on shelf) int {
	if slices.ContainsFunc(s.arrays[on], (*array).hasRoom) {
		return 0
	}
	return s.nextLayers(on) * on.Bytes()
}

func (s *shelves) take(on shelf) slot {
	at := slices.IndexFunc(s.arrays[on], (*array).hasRoom)
	if at < 0 {
		layers := s.nextLayers(on)
		a := &array{Array: Array{s.out.newHandle(), on.Shape, layers}, shelf: on, taken: make([]bool, layers)}
		at, s.arrays[on], s.out.Arrays = len(s.arrays[on]), append(s.arrays[on], a), append(s.out.Arrays, a.Array)
		if on.large {
			s.out.Large += layers * on.Bytes()
		}
	}
	a := s.arrays[on][at]
	layer := slices.Index(a.taken, false)
	a.taken[layer], a.used, s.out.Bytes = true, a.used+1, s.out.Bytes+on.Bytes()
	return slot{a, layer}
}

func (s *shelves) free(freed slot) {
	a := freed.array
	if a == nil {
		return
	}
	a.taken[freed.layer], a.used, s.out.Bytes = false, a.used-1, s.out.Bytes-a.Bytes()
	if a.used > 0 {
		return
	}
	s.arrays[a.shelf] = slices.DeleteFunc(s.arrays[a.shelf], func(other *array) bool { return other == a })
	s.out.Gone = append(s.out.Gone, a.Handle)
	if a.shelf.large {
		s.out.Large -= a.Layers * a.Bytes()
	}
}
