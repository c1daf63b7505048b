package ui

import (
	"image"

	"golang.org/x/image/draw"

	"acdream/render/scene"
)

const (
	// IconSide is the size of an icon in the atlas, in pixels.
	IconSide = 32
	// MaxIcons is how many the atlas holds, and so how many different ones a frame can show.
	MaxIcons = iconsAcross * iconsAcross

	iconAtlasSide = 1024
	iconPitch     = IconSide + 2 // a clear border keeps neighbours out of an enlarged icon
	iconsAcross   = iconAtlasSide / iconPitch
)

// IconID names a picture to whoever loads it. Zero is none.
type IconID uint32

// Icon is a loaded picture. One with only an ID could not be loaded, and shows nothing.
type Icon struct {
	ID     IconID
	pixels *image.NRGBA
}

// NewIcon scales a picture to IconSide. Any goroutine may call it.
func NewIcon(id IconID, picture image.Image) Icon {
	pixels := image.NewNRGBA(image.Rect(0, 0, IconSide, IconSide))
	if picture.Bounds().Size() == pixels.Rect.Size() {
		draw.Draw(pixels, pixels.Rect, picture, picture.Bounds().Min, draw.Src)
	} else {
		draw.BiLinear.Scale(pixels, pixels.Rect, picture, picture.Bounds(), draw.Src, nil)
	}
	return Icon{id, pixels}
}

type iconState uint8

const (
	iconWanted iconState = iota
	iconLoading
	iconLoaded
	iconFailed
)

type iconSlot struct {
	id    IconID
	state iconState
	used  uint64 // the last frame that drew it
}

// IconAtlas holds icons in one image. It loads none itself: drawing an icon that it
// lacks makes that Wanted. When it is full, the icon that was drawn longest ago makes room.
type IconAtlas struct {
	image   scene.OverlayImage
	changed image.Rectangle // since image's Version
	slots   []iconSlot
	index   map[IconID]int
	frame   uint64
	fullIn  uint64 // the last frame that found every slot in use
	wanting bool
	loading bool
}

// Wanted returns the icons to load. It returns no more until Put has answered, so one load runs at a time.
func (a *IconAtlas) Wanted() (ids []IconID) {
	if !a.wanting || a.loading {
		return nil
	}
	for i := range a.slots {
		if slot := &a.slots[i]; slot.state == iconWanted {
			slot.state = iconLoading
			ids = append(ids, slot.id)
		}
	}
	a.wanting, a.loading = false, len(ids) > 0
	return ids
}

// Put answers Wanted.
func (a *IconAtlas) Put(icons []Icon) {
	a.loading = false
	for _, icon := range icons {
		i, stillWanted := a.index[icon.ID]
		switch {
		case !stillWanted:
		case icon.pixels == nil:
			a.slots[i].state = iconFailed
		default:
			a.slots[i].state = iconLoaded
			a.paint(iconBounds(i), icon.pixels)
		}
	}
}

// Clear forgets every icon, for when the ids come to mean other pictures.
func (a *IconAtlas) Clear() { *a = IconAtlas{image: scene.OverlayImage{Version: a.image.Version + 1}} }

func iconBounds(slot int) image.Rectangle {
	corner := image.Pt(slot%iconsAcross, slot/iconsAcross).Mul(iconPitch).Add(image.Pt(1, 1))
	return image.Rect(0, 0, IconSide, IconSide).Add(corner)
}

func (a *IconAtlas) paint(to image.Rectangle, pixels *image.NRGBA) {
	if a.image.Pixels == nil {
		a.image.Pixels = image.NewNRGBA(image.Rect(0, 0, iconAtlasSide, iconAtlasSide))
		a.changed = a.image.Pixels.Rect
	}
	draw.Draw(a.image.Pixels, to, pixels, image.Point{}, draw.Src)
	a.changed = a.changed.Union(to)
}

func (a *IconAtlas) publish() scene.OverlayImage {
	if !a.changed.Empty() {
		a.image.Version++
		a.image.Changed, a.changed = a.changed, image.Rectangle{}
	}
	return a.image
}

// Ready reports whether an icon can be drawn, and wants it if not.
func (a *IconAtlas) Ready(id IconID) bool {
	if id == 0 {
		return false
	}
	i, held := a.index[id]
	if !held {
		a.want(id)
		return false
	}
	a.slots[i].used = a.frame
	return a.slots[i].state == iconLoaded
}

func (a *IconAtlas) want(id IconID) {
	if a.index == nil {
		a.index = map[IconID]int{}
	}
	i, found := a.freeSlot()
	if found {
		a.slots[i], a.index[id], a.wanting = iconSlot{id: id, used: a.frame}, i, true
	}
}

func (a *IconAtlas) freeSlot() (i int, found bool) {
	if len(a.slots) < MaxIcons {
		a.slots = append(a.slots, iconSlot{})
		return len(a.slots) - 1, true
	}
	if a.fullIn == a.frame {
		return 0, false
	}
	for n, slot := range a.slots {
		if slot.used < a.slots[i].used {
			i = n
		}
	}
	// What the last frame drew, this one may yet draw. Evicting it would load icons without end.
	if a.slots[i].used+1 >= a.frame {
		a.fullIn = a.frame
		return 0, false
	}
	delete(a.index, a.slots[i].id)
	return i, true
}

// Icon draws those of some layers that are Ready, the first at the bottom.
func (v *Canvas) Icon(box Rect, layers ...IconID) {
	if !v.drawing {
		return
	}
	for _, id := range layers {
		ready := v.Icons.Ready(id)
		if !ready {
			continue
		}
		from := iconBounds(v.Icons.index[id])
		v.overlay.Quad(v.pixels(box), scene.FromIcons,
			scene.Rect{Left: float32(from.Min.X), Top: float32(from.Min.Y), Right: float32(from.Max.X), Bottom: float32(from.Max.Y)}, white)
	}
}
