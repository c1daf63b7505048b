package sky

import (
	"math"
	"slices"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/record"
)

// At returns the sky at a reading of the server's clock, in seconds. A Region
// with no sky, or with one that makes no sense, has Noon's light all day.
func At(region *record.Region, seconds float64) State {
	state := Noon()
	if region == nil || region.Sky == nil || len(region.Sky.Days) == 0 {
		return state
	}
	date, t := Date(region, seconds)
	day := &region.Sky.Days[weatherOf(date, len(region.Sky.Days))]
	from, to, share := around(day.Times, float32(t))
	if len(day.Times) > 0 {
		state.light(&from.Lighting, &to.Lighting, share)
		if !state.finite() {
			state = Noon()
		}
	}

	if slices.ContainsFunc(day.Objects, func(o record.SkyObject) bool { return Properties(o.Properties)&Weather != 0 }) {
		state.Grey = 1
	}

	count := 0
	for i := range day.Objects {
		if count == MaxObjects {
			break
		}
		object := place(&day.Objects[i], float32(t), sane(seconds), replacement(from, i), replacement(to, i), share)
		// A Setup's script runs on while the Setup is unseen.
		if object.Mesh != (asset.Key{}) && (object.Opacity > 0 || object.Mesh.Kind == asset.SetupMesh) && object.finite() {
			object.Index = uint16(i)
			state.Objects[count] = object
			count++
		}
	}
	return state
}

// Needs returns each mesh that the region's sky can show once, in the order of keys.
func Needs(region *record.Region) []asset.Key {
	if region == nil || region.Sky == nil {
		return nil
	}
	var keys []asset.Key
	for _, day := range region.Sky.Days {
		for i, object := range day.Objects {
			keys = append(keys, meshOf(object.Model))
			for _, time := range day.Times {
				keys = append(keys, meshOf(replacement(time, i).Model))
			}
		}
	}
	keys = slices.DeleteFunc(keys, func(k asset.Key) bool { return k == asset.Key{} })
	slices.SortFunc(keys, asset.Key.Compare)
	return slices.Compact(keys)
}

func meshOf(model id.Model) asset.Key {
	switch gfxObj, setup := record.SplitModel(model); {
	case gfxObj != 0:
		return asset.GfxObj(gfxObj)
	case setup != 0:
		return asset.Setup(setup)
	}
	return asset.Key{}
}

// weatherOf picks the kind of day by the retail client's hash of the date, so
// that all players see the same. The kinds' chances play no part.
func weatherOf(date uint32, kinds int) int {
	return int(uint64(date*0x6A42FDB2-0x7541E9AE) * uint64(kinds) >> 32)
}

// around returns the key frames before and after t, and how far it is between
// them. The last leads to the first at midnight.
func around(times []record.SkyTime, t float32) (from, to record.SkyTime, share float32) {
	if len(times) == 0 {
		return from, to, 0
	}
	i := 0
	for i+1 < len(times) && t >= times[i+1].Begin {
		i++
	}
	from, to = times[i], times[(i+1)%len(times)]
	end := to.Begin
	if i+1 == len(times) {
		end = 1
	}
	if t > from.Begin && end > from.Begin {
		share = min(1, (t-from.Begin)/(end-from.Begin))
	}
	return from, to, share
}

func (s *State) light(a, b *record.Lighting, share float32) {
	blend := func(a, b float32) float32 { return geom.Lerp(a, b, share) }
	color := func(a, b record.Color, brightness float32) (c Color) {
		for i := range c {
			shift := 16 - 8*i
			c[i] = float32(blend(float32(uint8(a>>shift)), float32(uint8(b>>shift)))*brightness) / 255
		}
		return c
	}
	s.Sun = geom.FromHeadingPitch(blend(a.SunHeading, b.SunHeading), blend(a.SunPitch, b.SunPitch)).Rotate(geom.Vec3{Y: 1})
	s.Sunlight = color(a.SunColor, b.SunColor, blend(a.SunBrightness, b.SunBrightness))
	s.Ambient = color(a.AmbientColor, b.AmbientColor, blend(a.AmbientBrightness, b.AmbientBrightness))
	s.Fog = color(a.FogColor, b.FogColor, 1)
	if a.FogMode != 0 && b.FogMode != 0 {
		s.FogNear, s.FogFar = blend(a.FogNear, b.FogNear), blend(a.FogFar, b.FogFar)
	}
}

// replacement returns one that changes nothing if the key frame has none for the object.
func replacement(time record.SkyTime, object int) record.SkyReplacement {
	for _, r := range time.Replacements {
		if uint64(r.Object) == uint64(object) {
			return r
		}
	}
	return record.SkyReplacement{Transparency: -1}
}

// place returns an object with a zero Mesh if it is not there.
func place(o *record.SkyObject, t float32, seconds float64, from, to record.SkyReplacement, share float32) Object {
	model, angle := o.Model, o.BeginAngle
	switch {
	case o.Begin == o.End:
	case o.Begin < t && t < o.End:
		angle = geom.Lerp(o.BeginAngle, o.EndAngle, (t-o.Begin)/(o.End-o.Begin))
	default:
		model = 0
	}
	if from.Model != 0 { // even outside the object's hours
		model = from.Model
	}
	object := Object{
		Mesh: meshOf(model), Properties: Properties(o.Properties),
		// It turns to its heading, and then rises about the world's north axis.
		Rotation: geom.AxisAngle(geom.Vec3{Y: 1}, -geom.Radians(angle)).Mul(geom.FromHeading(from.Rotate)),
		Opacity:  1, Luminosity: -1, Diffuse: -1,
		Scroll: [2]float32{scroll(o.ScrollU, seconds), scroll(o.ScrollV, seconds)},
	}
	// These are percentages, and count only if both key frames set them.
	if from.Transparency >= 0 && to.Transparency >= 0 {
		object.Opacity = 1 - geom.Lerp(from.Transparency, to.Transparency, share)/100
	}
	if from.Luminosity > 0 && to.Luminosity > 0 {
		object.Luminosity = geom.Lerp(from.Luminosity, to.Luminosity, share) / 100
	}
	if from.MaxBrightness > 0 && to.MaxBrightness > 0 {
		object.Diffuse = geom.Lerp(from.MaxBrightness, to.MaxBrightness, share) / 100
	}
	return object
}

func scroll(perSecond float32, seconds float64) float32 {
	total := float64(float64(perSecond) * seconds)
	return float32(total - math.Floor(total))
}

func (s *State) finite() bool {
	return s.Sun.Finite() && finite(s.Sunlight[:]...) && finite(s.Ambient[:]...) && finite(s.Fog[:]...) && finite(s.FogNear, s.FogFar)
}

func (o *Object) finite() bool {
	return o.Rotation.Finite() && finite(o.Opacity, o.Luminosity, o.Diffuse, o.Scroll[0], o.Scroll[1])
}

func finite(values ...float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !geom.Finite(x) })
}
