package model

import (
	"slices"

	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/content/worldgen/art"
	"acdream/content/worldgen/shape"
	"acdream/content/worldgen/stock"
)

// The bits of a sky object's Properties.
const (
	overLand      = 1 // drawn after the land
	hiddenByFog   = 2 // not drawn in a server's fog
	weather       = 4 // follows the viewer over the ground
	followsHeight = 8 // and up and down as well
)

// The game picks one of the kinds of day by a hash of the date. The first whole
// day of a server's clock is dry, and the second is the first of rainyDays.
const kindsOfDay = 20

var rainyDays = [...]int{13, 4, 9, 18}

// days returns the kinds of day, each of which begins with the layers and bodies of the heavens.
func (k skyMaker) days(heavens []record.SkyObject) []record.Day {
	gulls := k.gulls()
	dry := func(name string, i int) record.Day {
		day := record.Day{Name: name, Objects: slices.Clone(heavens)}
		white := art.Clouds(k.seed.Fork(i), 0.36+float32(0.12*float32(i)))
		for _, deck := range k.decks(white, white.Tinted(rgb(0xFFB49C))) {
			day.Objects = append(day.Objects, record.SkyObject{Model: k.skyModel(deck), ScrollU: 0.002, ScrollV: 0.0007, Properties: hiddenByFog})
		}
		day.Objects = append(day.Objects, gulls)
		for _, h := range hours {
			day.Times = append(day.Times, h.key(uint32(len(heavens))))
		}
		return day
	}
	sunny, fair := dry("Sunny", 0), dry("Fair", 1)
	days := slices.Concat(slices.Repeat([]record.Day{sunny}, kindsOfDay/2), slices.Repeat([]record.Day{fair}, kindsOfDay/2))
	rainy := k.rainy(heavens)
	for _, i := range rainyDays {
		days[i] = rainy
	}
	for i := range days {
		days[i].Chance = 100 / kindsOfDay
	}
	return days
}

// rainy returns a grey day with two spells of rain, and thunder in each.
func (k skyMaker) rainy(heavens []record.SkyObject) record.Day {
	grey := art.Gradient(rgb(0x788494), rgb(0x7C8898), rgb(0x88929E), rgb(0x949CA8), rgb(0x9CA4AC).Alpha(0.6))
	deck := k.decks(art.Clouds(k.seed.Fork(2), 0.6).Tinted(rgb(0x848C98)))[0]
	day := record.Day{Name: "Rainy", Objects: append(slices.Clone(heavens),
		record.SkyObject{Model: k.skyModel(dome(k.stock.Paint(grey, 1, veil)))},
		record.SkyObject{Model: k.skyModel(deck), ScrollU: 0.006, ScrollV: 0.002, Properties: hiddenByFog},
	)}
	curtain, lightning := k.curtain(), k.lightning()
	for _, spell := range [...][2]float32{{2.0 / 24, 14.0 / 24}, {17.0 / 24, 23.0 / 24}} {
		lightning.Begin, lightning.End = spell[0], spell[1]
		day.Objects = append(day.Objects, lightning,
			record.SkyObject{Begin: spell[0], End: spell[1], Model: curtain, ScrollU: 0.02, ScrollV: -2, Properties: weather},
			record.SkyObject{Begin: spell[0], End: spell[1], Model: curtain, ScrollU: -0.02, ScrollV: -1.7, Properties: weather | overLand})
	}
	for _, h := range hours {
		// The two layers of cloud take the places of a dry day's, and both always show.
		clouds := len(heavens)
		h.sunlight, h.fog = h.sunlight*0.3, rgb(h.fog).Mix(rgb(0x9CA4AC).Lit(h.cloud/100-1), 0.85).ARGB()
		key := h.key(uint32(clouds))
		key.FogNear, key.FogFar = 60, 1200
		for i, r := range key.Replacements {
			if int(r.Object) >= clouds {
				key.Replacements[i].Transparency = 0
			}
		}
		day.Times = append(day.Times, key)
	}
	return day
}

// curtain is the rain: a tall drum round the viewer, of the retail one's size and surface.
func (k skyMaker) curtain() id.Model {
	finish := stock.Finish{Blend: record.SurfaceTranslucent | record.SurfaceAlpha | record.SurfaceAdditive, Glow: 0.148, Fade: 0.5}
	paint := k.stock.Paint(art.Rain(k.seed), 60, finish)
	return k.skyModel(shape.Turn(paint, 8, shape.Profile{{113, 0}, {113, 800}}).Reversed().Backed(paint))
}

// scripted returns a sky object as retail's with scripts are: a blank Setup, whose own script the object names again.
func (k skyMaker) scripted(properties uint32, steps ...record.ScriptStep) record.SkyObject {
	script := k.stock.Steps(steps...)
	return record.SkyObject{Model: k.stock.Prop(stock.Prop{Parts: []stock.Part{k.stock.Blank()}, Script: script}), Script: script, Properties: properties}
}

func (k skyMaker) skySprite(picture *art.Canvas, finish stock.Finish, half float32) id.GfxObj {
	return k.spriteWithin(picture, finish, half, 2*skyDistance)
}

// gulls circle high in the north by day.
func (k skyMaker) gulls() record.SkyObject {
	flock := k.emitter(k.skySprite(art.Bird(rgb(0x586070)), stock.Veil, 7), 6, record.ParticleEmitter{
		Motion: swarming, Lifespan: 40, Offset: spread(shape.Up, 10, 80), StartScale: 1, FinalScale: 1, ScaleRand: 0.2, FollowsParent: true,
		B: spread(v(0.2, 0.2, 0.1), 0.8, 1.2), C: spread(v(50, 50, 12), 0.7, 1.2), InitialParticles: 5,
	})
	object := k.scripted(0, stock.Starting(stock.Source{Emitter: flock, At: v(120, 480, 220)})...)
	object.Begin, object.End = 6.0/24, 18.0/24
	return object
}

// lightning lights the clouds every few seconds, by a script that calls itself.
func (k skyMaker) lightning() record.SkyObject {
	glow := k.skySprite(art.Glow(0.02, rgb(0xFFFFFF), rgb(0xC8D4FF)), stock.Radiance, 220)
	flash := record.ParticleEmitter{
		ID: id.ParticleEmitter(k.stock.Next(stock.Emitters)), GfxObj: glow, HardwareGfxObj: glow, Trigger: record.EmitPerSecond, Motion: drifting,
		Interval: 0.2, MaxParticles: 1, InitialParticles: 1, TotalParticles: 1, Lifespan: 0.5, Offset: spread(shape.Up, 400, 650),
		StartScale: 1, FinalScale: 1.2, StartTranslucency: 0.3, FinalTranslucency: 1,
	}
	k.stock.Put(&flash)
	strike := stock.Step(0, record.HookCreateParticle, record.CreateEmitter{Emitter: flash.ID, Part: -1, Offset: geom.At(v(0, 0, 300))})
	return k.scripted(weather|followsHeight|overLand, k.stock.Repeating(11, strike))
}
