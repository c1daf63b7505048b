package objects

import "acdream/content/id"

// list is the objects that are in one landblock, hand or container. An object is in at most one list.
type list []*Object

func (l list) with(o *Object) list {
	o.index = int32(len(l))
	return append(l, o)
}

// without fills the object's gap with the last of the list. An empty list is nil.
func (l list) without(o *Object) list {
	last := len(l) - 1
	if last == 0 {
		return nil
	}
	l[last].index = o.index
	l[o.index] = l[last]
	l[last] = nil
	return l[:last]
}

// lists groups objects by their holder or container. No empty list is kept.
type lists map[id.Object]list

func (l lists) add(owner id.Object, o *Object) { l[owner] = l[owner].with(o) }

func (l lists) remove(owner id.Object, o *Object) {
	l[owner] = l[owner].without(o)
	if l[owner] == nil {
		delete(l, owner)
	}
}
