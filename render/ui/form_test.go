package ui

import (
	"slices"
	"testing"

	"acdream/render/input"
)

func TestTheKeyboardStaysWithAWidgetWhileOthersComeAndGo(t *testing.T) {
	var form Form
	var pressed []string
	labels := []string{"Buy", "Sell"}
	r := newRig(t, func(u *UI) {
		room := Rect{W: 200, H: 400}
		u.Form(&form, func() {
			for _, label := range labels {
				if u.Button(room.CutTop(Row), label) {
					pressed = append(pressed, label)
				}
			}
		})
	})
	r.press(input.KeyTab, input.KeyEnter)
	labels = []string{"Repair", "Identify", "Sell"}
	r.press(input.KeyEnter, input.KeyTab, input.KeyEnter)
	if want := []string{"Sell", "Sell", "Repair"}; !slices.Equal(pressed, want) {
		t.Errorf("pressed %v, want %v", pressed, want)
	}
}

func TestAListKeepsItsSelectionByKey(t *testing.T) {
	var form Form
	var list List
	var keys []ID
	for key := range ID(10_000) {
		keys = append(keys, key)
	}
	var inSight []ID
	r := newRig(t, func(u *UI) {
		inSight = inSight[:0]
		rows := Rows{Label: "Items", Count: len(keys), Height: 16, Key: func(i int) ID { return keys[i] }}
		u.Form(&form, func() {
			list.Layout(u, Rect{W: 200, H: 100}, rows, func(i int, _ Rect) { inSight = append(inSight, keys[i]) })
		})
	})
	check := func(when string, selected ID, shown ...ID) {
		t.Helper()
		r.frame()
		if i, _ := list.Selected(); keys[i] != selected || !slices.Equal(inSight, shown) {
			t.Errorf("%s: %d is selected among %v, want %d among %v", when, keys[i], inSight, selected, shown)
		}
	}
	r.press(input.KeyArrowDown, input.KeyArrowDown)
	check("after two steps", 2, 0, 1, 2, 3, 4)
	keys = keys[1:]
	check("with a row above it gone", 2, 1, 2, 3, 4, 5)
	keys = slices.Delete(keys, 1, 2)
	check("with its own row gone", 3, 1, 3, 4, 5, 6)
	r.press(input.KeyEnd)
	check("at the end", 9999, 9995, 9996, 9997, 9998, 9999)
	r.do(input.Event{Kind: input.Wheel, X: 50, Y: 50, DY: 1})
	check("after the wheel", 9999, 9993, 9994, 9995, 9996, 9997)
}
