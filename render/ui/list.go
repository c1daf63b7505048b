package ui

import (
	"cmp"

	"acdream/render/input"
)

// Scroll is how far some rows have been scrolled: by the wheel, the bar, or Page Up and Page Down.
type Scroll struct {
	first   float32 // a touch pad scrolls by less than a row
	grabbed float32 // how far below the thumb's top the pointer holds it
}

// Reveal scrolls as little as brings a row into sight, where room rows fit.
func (s *Scroll) Reveal(row, room int) {
	s.first = max(float32(row-room+1), min(s.first, float32(row)))
}

// Layout returns the first of count rows that is in sight, where room of them fit in area.
// If some do not fit, it takes a scroll bar off area.
func (s *Scroll) Layout(u *UI, area *Rect, count, room int) (first int) {
	beyond := float32(count - room)
	if beyond <= 0 {
		s.first = 0
		return 0
	}
	s.first -= u.Scrolled(*area) * 2
	switch {
	case !u.form.active:
	case u.Repeated(input.KeyPageDown):
		s.first += float32(room)
	case u.Repeated(input.KeyPageUp):
		s.first -= float32(room)
	}
	s.first = max(0, min(s.first, beyond))

	track := area.CutRight(4)
	area.CutRight(6)
	thumb := Rect{X: track.X, W: track.W, H: max(12, track.H*float32(room)/float32(count))}
	travel := max(1, track.H-thumb.H)
	thumb.Y = track.Y + travel*float32(int(s.first))/beyond
	bar := u.grip(track.Inset(-6, 0), "Scroll bar")
	if bar.clicked {
		s.grabbed = u.Pointer.Y - thumb.Y
		if s.grabbed < 0 || s.grabbed > thumb.H {
			s.grabbed = thumb.H / 2
		}
	}
	if bar.clicked || bar.dragged {
		s.first = max(0, min((u.Pointer.Y-s.grabbed-track.Y)/travel*beyond+0.5, beyond))
	}
	u.Round(track, 2, Well)
	u.Round(thumb, 2, Muted)
	return int(s.first)
}

// RowGap is the space between the rows of a List.
const RowGap = 4

// List is rows that scroll, of which one may be selected. The selection stays with
// its row's key while other rows come and go. A row costs nothing while it is out of sight.
type List struct {
	scroll   Scroll
	selected bool
	key      ID
	index    int  // where key was last seen
	reveal   bool // the selection is to be scrolled into sight
}

// Rows describes what a List shows.
type Rows struct {
	Label  string // of the list, as one widget of its form
	Count  int
	Height float32
	Key    func(i int) ID
	// MouseOnly means that a click leaves the keyboard where it is, so that Space still jumps and Enter chats.
	MouseOnly bool
}

// listRow is what a widget must know of the row that it is in.
type listRow struct{ inside, selected, focused bool }

// Select selects the row with that key, and scrolls it into sight.
func (l *List) Select(key ID) { l.selected, l.key, l.reveal = true, key, true }

// Selected returns the selected row, as last laid out.
func (l *List) Selected() (i int, ok bool) { return l.index, l.selected }

func (l *List) selectRow(rows Rows, i int) {
	l.index = max(0, min(i, rows.Count-1))
	l.Select(rows.Key(l.index))
}

// follow finds the selected row again. If it has gone, the one in its place is selected.
func (l *List) follow(rows Rows) {
	if !l.selected || l.index < rows.Count && rows.Key(l.index) == l.key {
		return
	}
	for i := range rows.Count {
		if rows.Key(i) == l.key {
			l.index = i
			return
		}
	}
	l.index = min(l.index, rows.Count-1)
	l.key = rows.Key(l.index)
}

// Layout calls row for each row in sight. A button that row lays out is pressed by a
// click, and by Enter or Space while its row is selected and the list has the keyboard.
func (l *List) Layout(u *UI, area Rect, rows Rows, row func(i int, box Rect)) {
	if rows.Count == 0 {
		*l = List{}
		return
	}
	id := u.scope.with(IDOf(rows.Label))
	room := max(1, int((area.H+RowGap)/(rows.Height+RowGap)))
	focused := u.form.stop(id)
	l.follow(rows)
	if focused {
		l.navigate(u, rows, room, u.form.arrived(id))
	}
	if l.reveal {
		l.scroll.Reveal(l.index, room)
		l.reveal = false
	}
	u.Scope(id, func() {
		first := l.scroll.Layout(u, &area, rows.Count, room)
		for i := first; i < min(rows.Count, first+room); i++ {
			box := area.CutTop(rows.Height)
			area.CutTop(RowGap)
			if u.isClick(box) {
				l.selectRow(rows, i)
				if !rows.MouseOnly {
					u.form.give(id)
				}
			}
			selected := l.selected && l.index == i
			u.row = listRow{inside: true, selected: selected, focused: selected && focused}
			u.Scope(rows.Key(i), func() { row(i, box) })
			u.row = listRow{}
		}
	})
}

// navigate moves the selection by the keyboard. The arrows leave the list at its
// ends, and Tab at the last row in sight, so that a long list is no trap.
func (l *List) navigate(u *UI, rows Rows, room, arrival int) {
	first := int(l.scroll.first)
	last := min(first+room, rows.Count) - 1
	switch {
	case arrival < 0:
		l.selectRow(rows, last)
	case arrival > 0, !l.selected:
		l.selectRow(rows, first)
	}
	least, most := 0, rows.Count-1
	if u.TabStep() != 0 {
		least, most = first, last
	}
	switch to := l.index + cmp.Or(u.TabStep(), u.arrowStep()); {
	case to != l.index && to >= least && to <= most:
		u.Take()
		l.selectRow(rows, to)
	case u.Repeated(input.KeyPageDown):
		l.scroll.first += float32(room)
		l.selectRow(rows, l.index+room)
	case u.Repeated(input.KeyPageUp):
		l.scroll.first -= float32(room)
		l.selectRow(rows, l.index-room)
	case u.Pressed(input.KeyHome):
		l.selectRow(rows, 0)
	case u.Pressed(input.KeyEnd):
		l.selectRow(rows, rows.Count-1)
	case u.isKey(input.KeyEnter), u.isKey(input.KeyPadEnter), u.isKey(input.KeySpace):
		l.reveal = true // only a row in sight can be pressed
	}
}
