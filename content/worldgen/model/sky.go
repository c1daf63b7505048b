package model

import (
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/noise"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// skyDistance is how far from the eye the sky is modelled, in metres.
const skyDistance = 900

// hour is a key frame of the day. The last five fields run from 0 to 100: how
// much each layer shows, and how bright and how rosy the clouds are.
type hour struct {
	clock                         float32
	sun, ambient, fog             uint32
	heading, pitch                float32
	sunlight, skylight            float32
	day, dusk, stars, cloud, rosy float32
}

var hours = [...]hour{
	{0, 0xA8BCF8, 0x8494DC, 0x182244, 180, 55, 0.34, 0.38, 0, 0, 100, 18, 0},
	{4.5, 0xA8BCF8, 0x8494DC, 0x202848, 250, 25, 0.26, 0.4, 0, 8, 100, 20, 0},
	{5.4, 0xE09890, 0xA89CD8, 0x84688C, 90, 6, 0.12, 0.52, 10, 75, 30, 55, 100},
	{6.3, 0xFFB878, 0xD0C0E0, 0xF4BC94, 92, 16, 0.8, 0.6, 45, 70, 0, 100, 90},
	{8, 0xFFECCC, 0xD4DEF8, 0xC8DCEC, 115, 30, 0.7, 0.6, 100, 0, 0, 100, 0},
	{12, 0xFFF4DC, 0xD8E2FC, 0xBCD8F0, 200, 50, 0.62, 0.62, 100, 0, 0, 100, 0},
	{16, 0xFFE8C0, 0xD8DEF8, 0xCCDCE8, 245, 32, 0.72, 0.6, 100, 0, 0, 100, 0},
	{18, 0xFFB068, 0xD4B8D8, 0xF8B888, 262, 17, 0.9, 0.6, 35, 85, 0, 100, 100},
	{19.2, 0xF07858, 0xAC98D4, 0xA06C84, 272, 7, 0.35, 0.54, 8, 85, 20, 60, 100},
	{20.4, 0xA8BCF8, 0x8494DC, 0x242C50, 110, 22, 0.24, 0.4, 0, 12, 100, 22, 0},
}

// dome is the inside of a half ball, and a skirt below the horizon. Its
// texture runs from the zenith at the top to the horizon at the bottom.
func dome(paint shape.Paint) *shape.Mesh {
	m := shape.Wrap(paint, 16, shape.Round(skyDistance, 16)[7:]).Reversed()
	for i := range m.Faces {
		m.Faces[i].Clamped = true
	}
	return m.Edit(func(c *shape.Corner) { c.V = min(1, c.V*9/8) })
}

// ceiling is a shallow dome whose texture is laid on from above.
func ceiling(paint shape.Paint, profile shape.Profile, tile float32) *shape.Mesh {
	return shape.Wrap(paint, 16, profile).Reversed().Edit(func(c *shape.Corner) {
		at := c.At.Unit()
		at = at.Scale(1 / (tile * (at.Z + 0.3)))
		c.U, c.V = at.X, at.Y
	})
}

// skyMaker makes the sky and its weather.
type skyMaker struct{ *Kit }

// decks returns a ceiling for each picture of cloud. A vertex has no opacity, so
// the clouds thin towards the horizon in rings, each a degree high.
func (k skyMaker) decks(pictures ...*art.Canvas) (decks []*shape.Mesh) {
	const tile, lowest, rings = 2.2, 2, 13
	degrees := shape.Round(skyDistance*0.95, 180)[90:]
	for _, picture := range pictures {
		texture := k.stock.Texture(picture, record.A8R8G8B8)
		paint := func(fade float32) shape.Paint {
			return k.stock.Textured(texture, 1, stock.Finish{Blend: record.SurfaceAlpha, Glow: 1, Fade: fade})
		}
		var top shape.Profile
		for degree := lowest + rings; degree <= 90; degree += 5 {
			top = append(top, degrees[degree])
		}
		deck := ceiling(paint(0), top, tile)
		for ring := range rings {
			fade := 1 - float32(ring+1)/(rings+1)
			deck.Put(ceiling(paint(fade), degrees[lowest+ring:][:2], tile), geom.Vec3{})
		}
		decks = append(decks, deck)
	}
	return decks
}

// veil is the finish of the sky's layers.
var veil = stock.Finish{Blend: record.SurfaceAlpha, Glow: 1}

func (k skyMaker) skyModel(m *shape.Mesh) id.Model {
	return k.plain(m.Edit(func(c *shape.Corner) { c.Normal = shape.Up }))
}

// sky makes the sky's models, and returns its days.
func (k skyMaker) sky() *record.Sky {
	model := k.skyModel
	// A layer thins to nothing at the horizon, where the colour of the fog shows.
	layer := func(colors ...art.Color) record.SkyObject {
		return record.SkyObject{Model: model(dome(k.stock.Paint(art.Gradient(colors...), 1, veil)))}
	}
	// A body rises in the east at angle 0, and sets at 180.
	body := func(picture *art.Canvas, finish stock.Finish, half, south float32) id.Model {
		m, out := &shape.Mesh{}, shape.Around(-south/360)
		m.Picture(k.stock.Paint(picture, 1, finish), out.Scale(skyDistance*0.9), out.Cross(shape.Up).Scale(half), v(0, 0, half))
		return model(m)
	}
	moon, ember := body(art.Moon(k.seed, rgb(0xE8ECF8)), veil, 42, 25), body(art.Moon(k.seed+1, rgb(0xF0A080)), veil, 20, -12)
	overhead := shape.Round(skyDistance*0.95, 24)[12:]
	objects := []record.SkyObject{
		layer(rgb(0x060A20), rgb(0x080E28), rgb(0x0C1430), rgb(0x101838).Alpha(0)),
		layer(rgb(0x28306C), rgb(0x343C80), rgb(0x484890), rgb(0x70549C), rgb(0xB86C90), rgb(0xF8906C).Alpha(0.8), rgb(0xFFB070).Alpha(0)),
		layer(rgb(0x2C68CC), rgb(0x3070D0), rgb(0x387CD8), rgb(0x4488DC), rgb(0x549CE4), rgb(0x70B0EC).Alpha(0.85), rgb(0x90C4F0).Alpha(0)),
		{Model: model(ceiling(k.stock.Paint(art.Stars(k.seed), 1, stock.Radiance), overhead, 0.6))},
		{Begin: 5.3 / 24, End: 19.3 / 24, BeginAngle: -8, EndAngle: 188, Model: body(art.Glow(0.13, rgb(0xFFFCE8), rgb(0xFFD890)), stock.Radiance, 210, 20)},
		{Begin: 18.5 / 24, End: 1, BeginAngle: -5, EndAngle: 90, Model: moon},
		{Begin: 0, End: 5.5 / 24, BeginAngle: 90, EndAngle: 185, Model: moon},
		{Begin: 17.5 / 24, End: 1, BeginAngle: -5, EndAngle: 185, Model: ember},
	}
	return &record.Sky{Tick: 0.8, LightTick: 1, Days: k.days(objects)}
}

func (h hour) key(clouds uint32) record.SkyTime {
	opaque := func(hex uint32) record.Color { return record.Color(0xFF000000 | hex) }
	shown := func(object uint32, opacity, light float32) record.SkyReplacement {
		return record.SkyReplacement{Object: object, Transparency: 100 - opacity, Luminosity: light, MaxBrightness: light}
	}
	return record.SkyTime{
		Begin: h.clock / 24,
		Lighting: record.Lighting{
			SunBrightness: h.sunlight, SunHeading: h.heading, SunPitch: h.pitch, SunColor: opaque(h.sun),
			AmbientBrightness: h.skylight, AmbientColor: opaque(h.ambient),
			FogNear: geom.Lerp(200, 450, h.day/100), FogFar: 2400, FogColor: opaque(h.fog), FogMode: 1,
		},
		Replacements: []record.SkyReplacement{
			shown(0, float32(100*noise.Step(100, 0, h.day+h.dusk)), 100), shown(1, h.dusk, 100), shown(2, h.day, 100), shown(3, h.stars, 100),
			shown(clouds, (45+float32(h.cloud/2))*(100-h.rosy)/100, h.cloud), shown(clouds+1, h.rosy, h.cloud),
		},
	}
}
