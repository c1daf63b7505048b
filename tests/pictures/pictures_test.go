package pictures

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"acdream/content/landblock"

	"golang.org/x/image/draw"

	"acdream/content/asset"
	"acdream/content/bake"
	"acdream/content/extract"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/sky"
	"acdream/render/opengl"
	"acdream/render/scene"
	"acdream/tests/fixture"
)

var (
	update   = flag.Bool("update", false, "rewrite the pictures in testdata")
	out      = flag.String("out", "", "also save each picture in this folder")
	outWidth = flag.Int("width", 640, "width of the pictures that -out saves")
)

const (
	// Pictures are drawn at twice the size at which they are compared, which
	// evens out how drivers differ in filtering and in placing samples.
	drawnWidth, keptWidth = 320, 160
	town                  = id.Landblock(0xA9B4)
)

// cameras returns the views of which the conformance world has previews.
func cameras(t *testing.T) (views []view) {
	manifest := fixture.JSON[struct {
		Previews struct {
			Shots []struct {
				File        string
				Landblock   id.Landblock
				Eye, Target [3]float32
			}
		}
	}](t, "world/manifest.json")
	for _, shot := range manifest.Previews.Shots {
		views = append(views, view{
			strings.TrimSuffix(path.Base(shot.File), ".png"), shot.Landblock,
			geom.V(shot.Eye[0], shot.Eye[1], shot.Eye[2]), geom.V(shot.Target[0], shot.Target[1], shot.Target[2]), sky.Midday,
		})
	}
	if len(views) != 6 {
		t.Fatalf("the manifest has %d cameras", len(views))
	}
	return views
}

var moreViews = []view{
	{"noon", town, geom.V(300, -40, 80), geom.V(400, -200, 75), sky.Midday},
	{"dusk", town, geom.V(125, 97, 64), geom.V(60, 100, 68), 20.75 / 24},
	{"night", town, geom.V(103, 90, 63.3), geom.V(107.3, 102.1, 63), 0.05},
	{"looking_out", town, geom.V(108.5, 106, 63.1), geom.V(106.5, 96, 62.6), sky.Midday},
	{"in_the_dungeon", 0x01DF, geom.V(-2, -1, 1.7), geom.V(20, -6, 1.2), sky.Midday},
}

func shrink(m image.Image) *image.NRGBA {
	small := image.NewNRGBA(image.Rect(0, 0, keptWidth, keptWidth*9/16))
	draw.BiLinear.Scale(small, small.Rect, m, m.Bounds(), draw.Src, nil)
	return small
}

// difference returns the mean difference of a channel, of 255, and the share of
// pixels in which one is off by more than 32.
func difference(a, b *image.NRGBA) (mean, unlike float64) {
	pixels := float64(len(a.Pix) / 4)
	for i := 0; i < len(a.Pix); i += 4 {
		worst := 0
		for c := range 3 {
			d := int(a.Pix[i+c]) - int(b.Pix[i+c])
			worst = max(worst, d, -d)
			mean += float64(max(d, -d)) / 3 / pixels
		}
		if worst > 32 {
			unlike += 1 / pixels
		}
	}
	return mean, unlike
}

func alike(a, b *image.NRGBA) bool {
	mean, unlike := difference(a, b)
	return mean <= 2 && unlike <= 0.002
}

func save(t *testing.T, file string, m image.Image) {
	var encoded bytes.Buffer
	must(0, (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, m))(t)
	must(0, os.WriteFile(file, encoded.Bytes(), 0o644))(t)
}

func (s *studio) check(name string, frame *scene.Frame) {
	t, file := s.t, filepath.Join("testdata", name+".png")
	if *out != "" {
		save(t, filepath.Join(*out, name+".png"), s.shoot(frame, *outWidth))
	}
	got := shrink(s.shoot(frame, drawnWidth))
	if *update {
		save(t, file, got)
	}
	want := shrink(must(png.Decode(bytes.NewReader(must(os.ReadFile(file))(t))))(t))
	if !alike(got, want) {
		mean, unlike := difference(got, want)
		t.Errorf("%s is off by %.1f of 255 on average, and far off in %.2f%% of its pixels; see it with -out DIR", name, mean, 100*unlike)
	}
}

func TestPictures(t *testing.T) {
	dats := openWorld(t, fixture.World(t))
	s := newStudio(t, dats, extract.New(dats).Asset)
	for _, v := range append(cameras(t), moreViews...) {
		s.check(v.name, s.frame(v))
	}
	s.check("portal_space", &scene.Frame{InPortalSpace: true})
}

func TestTheToleranceNoticesAMissingFigure(t *testing.T) {
	dats := openWorld(t, fixture.World(t))
	s := newStudio(t, dats, extract.New(dats).Asset)
	frame, figure := s.frame(cameras(t)[2]), asset.Setup(0x02003255)
	with := shrink(s.shoot(frame, drawnWidth))
	block := *must(s.loader.Load(frame.Origin, landblock.Near))(t)
	block.Placements = slices.DeleteFunc(block.Placements, func(p landblock.Placement) bool { return p.Mesh == figure })
	frame.Parts = slices.DeleteFunc(frame.Parts, func(p scene.Part) bool { return p.Mesh == figure })
	s.renderer.Queue(scene.Put{Block: &block})
	if alike(with, shrink(s.shoot(frame, drawnWidth))) {
		t.Error("the door looks the same without the figure before it")
	}
}

func TestThePakAndTheDATsGiveTheSamePictures(t *testing.T) {
	dir := fixture.World(t)
	dats := openWorld(t, dir)
	baked, _, err := bake.Open(t.Context(), dats, filepath.Join(dir, "test.pak"), true, bake.Options{})
	must(0, err)(t)
	t.Cleanup(func() { must(0, baked.Close())(t) })

	all := func(s *studio) (pictures []*image.NRGBA) {
		for _, v := range cameras(s.t) {
			pictures = append(pictures, s.shoot(s.frame(v), drawnWidth))
		}
		return pictures
	}
	var direct []*image.NRGBA
	t.Run("DATs", func(t *testing.T) { direct = all(newStudio(t, dats, extract.New(dats).Asset)) })
	t.Run("pak", func(t *testing.T) {
		for i, got := range all(newStudio(t, dats, baked.Load)) {
			if i >= len(direct) || !bytes.Equal(got.Pix, direct[i].Pix) {
				t.Errorf("%s differs", cameras(t)[i].name)
			}
		}
	})
	t.Run("no extensions", func(t *testing.T) {
		for i, got := range all(newStudio(t, dats, baked.Load, opengl.CoreOnly())) {
			if i >= len(direct) || !alike(shrink(got), shrink(direct[i])) {
				t.Errorf("%s differs", cameras(t)[i].name)
			}
		}
	})
}
