package objects

// lists groups objects by where they are. An object is in at most one list of
// one lists, and no empty list is kept.
type lists[Key comparable] map[Key][]*Object

func (l lists[Key]) add(key Key, o *Object) {
	list := l[key]
	o.index = int32(len(list))
	l[key] = append(list, o)
}

// remove fills the object's gap with the last of its list.
func (l lists[Key]) remove(key Key, o *Object) {
	list := l[key]
	last := len(list) - 1
	list[last].index = o.index
	list[o.index] = list[last]
	list[last] = nil
	if last == 0 {
		delete(l, key)
	} else {
		l[key] = list[:last]
	}
}
