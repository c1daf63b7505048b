package panels

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/actors/view"
	"acdream/content/geom"
	"acdream/render/ui"
)

const measureEvery = 500 * time.Millisecond

// overlay is the developer's window of frame times, queues, streaming and memory.
type overlay struct {
	frames  [150]time.Duration // a ring
	newest  int
	askedAt time.Duration
	gauges  gauges

	frameText ui.Memo[[2]time.Duration]
	frameKey  [2]time.Duration // the median and the worst, when last measured
	objects   ui.Memo[[2]int]
}

// gauges is the last Gauges, and its text.
type gauges struct {
	Gauges
	at        time.Duration
	mailboxes [][4]string
	drawing   string
	gpu       string
	dat, pak  string
}

// Spec has two columns, so that the overlay clears the chat in a low screen.
func (*overlay) Spec(*Context) Spec {
	size := ui.Point{X: 496, Y: 236}
	return Spec{Name: command.OverlayPanel, WindowSpec: ui.WindowSpec{
		Size: size, Least: size, At: ui.Point{X: Margin, Y: Margin + vitalsHeight + ui.Gap}, IgnoresEscape: true,
	}}
}

func (o *overlay) Notify(c *Context, event kernel.Message) {
	switch event := event.(type) {
	case Gauges:
		o.gauges.set(event, c.Now)
	case msg.Cache:
		o.gauges.setCache(event)
	}
}

func (o *overlay) Tick(c *Context) {
	o.newest = (o.newest + 1) % len(o.frames)
	o.frames[o.newest] = c.Took
}

func (o *overlay) measure(c *Context) {
	if c.Now-o.askedAt < measureEvery {
		return
	}
	sorted := o.frames
	slices.Sort(sorted[:])
	drawn, _ := slices.BinarySearch(sorted[:], 1) // at first the ring is not full
	o.askedAt, o.frameKey = c.Now, [2]time.Duration{sorted[(drawn+len(sorted)-1)/2], sorted[len(sorted)-1]}
	c.Ask(Measure{})
}

func mebibytes(bytes int) float64 { return float64(bytes) / (1 << 20) }

func (g *gauges) set(now Gauges, at time.Duration) {
	g.mailboxes = g.mailboxes[:0]
	for i, m := range now.Mailboxes {
		rate := "–"
		if i < len(g.Mailboxes) && at > g.at {
			rate = fmt.Sprintf("%.0f", float64(m.Handled-g.Mailboxes[i].Handled)/(at-g.at).Seconds())
		}
		g.mailboxes = append(g.mailboxes, [4]string{m.Name, strconv.FormatInt(m.Depth, 10), strconv.FormatInt(m.Deepest, 10), rate})
	}
	g.Gauges, g.at = now, at
	g.drawing = fmt.Sprintf("%d calls, %dk triangles", now.DrawCalls, (now.Triangles+500)/1000)
	g.gpu = fmt.Sprintf("%.1f MiB", mebibytes(now.GPUBytes))
}

func (g *gauges) setCache(c msg.Cache) {
	text := fmt.Sprintf("%.1f of %.0f MiB, %d%% hits", mebibytes(c.Bytes), mebibytes(c.Limit), 100*c.Hits/max(1, c.Requests))
	if c.Owner == msg.Dat {
		g.dat = text
	} else {
		g.pak = text
	}
}

var blockStates = [...]struct {
	name  string
	color ui.Color
}{
	view.BlockUnwanted: {"", ui.Well}, view.BlockLoading: {"loading", ui.Accent}, view.BlockFar: {"terrain", ui.Color{52, 96, 78, 255}},
	view.BlockNear: {"full detail", ui.Green}, view.BlockKept: {"kept", ui.Violet},
	view.BlockAbsent: {"open sea", ui.Color{36, 58, 92, 255}}, view.BlockFailed: {"failed", ui.Red},
}

func (o *overlay) Layout(c *Context, room ui.Rect) {
	u := c.UI
	if !u.Drawing() {
		return
	}
	o.measure(c)
	column := (room.W - 24) / 2
	left, right := room.CutLeft(column), room.CutRight(column)
	pair := func(area *ui.Rect, name, value string) {
		row := area.CutTop(ui.Small.Line())
		u.Text(row, ui.Small, ui.Left, ui.Muted, name)
		u.Text(row, ui.Small, ui.Right, ui.Ink, value)
	}

	pair(&left, "Frame", o.frameText.Of(o.frameKey, func(d [2]time.Duration) string {
		return fmt.Sprintf("%.1f ms, worst %.1f", d[0].Seconds()*1000, d[1].Seconds()*1000)
	}))
	left.CutTop(4)
	o.drawFrameTimes(u, left.CutTop(room.H-170))
	left.CutTop(ui.Gap)
	cells := func(color ui.Color, texts [4]string) {
		row := left.CutTop(ui.Small.Line())
		u.Text(row.CutLeft(80), ui.Small, ui.Left, ui.Muted, texts[0])
		for _, text := range texts[1:] {
			u.Text(row.CutLeft((column-80)/3), ui.Small, ui.Right, color, text)
		}
	}
	if len(o.gauges.mailboxes) > 0 {
		cells(ui.Accent, [4]string{"", "queue", "peak", "msg/s"})
	}
	for _, texts := range o.gauges.mailboxes {
		cells(ui.Ink, texts)
	}

	if s := c.Game; s != nil {
		drawLandblocks(u, right.CutTop(min(right.W, right.H)-96), s.Landblocks, s.Player.Heading)
		right.CutTop(ui.Gap + 1)
		pair(&right, "Objects", o.objects.Of([2]int{s.Objects.Known, s.Objects.Parked}, func(n [2]int) string { return fmt.Sprintf("%d, %d parked", n[0], n[1]) }))
	}
	for _, figure := range [...][2]string{{"Drawing", o.gauges.drawing}, {"GPU", o.gauges.gpu}, {"DAT cache", o.gauges.dat}, {"Pak cache", o.gauges.pak}} {
		if figure[1] != "" {
			pair(&right, figure[0], figure[1])
		}
	}
}

// drawFrameTimes has a line at 60 frames a second, and reaches to twice the median.
func (o *overlay) drawFrameTimes(u *ui.UI, box ui.Rect) {
	const smooth = time.Second / 60
	u.Fill(box, ui.Well)
	top, width := float32(2*max(smooth, o.frameKey[0])), box.W/float32(len(o.frames))
	for i := range o.frames {
		took, color := o.frames[(o.newest+1+i)%len(o.frames)], ui.Green
		if took > smooth*5/4 {
			color = ui.Amber
		}
		tall := min(1, float32(took)/top) * box.H
		u.Fill(ui.Rect{X: box.X + float32(i)*width, Y: box.Y + box.H - tall, W: width, H: tall}, color)
	}
	u.Fill(ui.Rect{X: box.X, Y: box.Y + box.H*(1-float32(smooth)/top), W: box.W, H: 1}, ui.Ink.Fade(0.5))
}

func drawLandblocks(u *ui.UI, area ui.Rect, w *view.Landblocks, heading float32) {
	grid := area.CutLeft(area.H)
	cell := grid.W / float32(w.Side)
	seam := min(1, geom.Floor(cell/4))
	for i, state := range w.Blocks {
		at := ui.Rect{X: grid.X + float32(i%w.Side)*cell, Y: grid.Y + grid.H - float32(i/w.Side+1)*cell, W: cell - seam, H: cell - seam}
		u.Fill(at, blockStates[state].color)
	}
	u.Arrow(grid.Middle(), heading, 6, ui.Night)
	area.CutLeft(14)
	for _, state := range blockStates[1:] {
		row := area.CutTop(20)
		u.Fill(row.CutLeft(9).Inset(0, 5.5), state.color)
		row.CutLeft(7)
		u.Text(row, ui.Small, ui.Left, ui.Muted, state.name)
	}
}
