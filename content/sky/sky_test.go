package sky

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"acdream/content/asset"
	"acdream/content/geom"
	"acdream/content/record"
)

var roughly = cmpopts.EquateApprox(0, 1e-4)

func testRegion() *record.Region {
	return &record.Region{
		Calendar: record.Calendar{ZeroTime: 3600, ZeroYear: 10, DayLength: 7620, DaysPerYear: 360},
		Sky: &record.Sky{Days: []record.Day{{
			Objects: []record.SkyObject{
				{Model: 0x01000001, ScrollU: 0.001},
				{Model: 0x02000002, Begin: 0.25, End: 0.75, EndAngle: 180},
				{Model: 0x01000003, Properties: 5, Begin: 0.8, End: 1},
			},
			Times: []record.SkyTime{{
				Lighting:     record.Lighting{SunHeading: 90, SunColor: 0xFFFF0000, FogMode: 1, FogFar: 400},
				Replacements: []record.SkyReplacement{{Transparency: 0, Luminosity: 20}},
			}, {
				Begin:        0.5,
				Lighting:     record.Lighting{SunBrightness: 1, SunHeading: 90, SunPitch: 90, SunColor: 0xFFFF00FF, FogMode: 1, FogNear: 200, FogFar: 2000},
				Replacements: []record.SkyReplacement{{Model: 0x01000004, Transparency: 100, Luminosity: 60, MaxBrightness: 50}},
			}},
		}}},
	}
}

func at(region *record.Region, t TimeOfDay) State { return At(region, Seconds(region, t)) }

func TestLightBlendsBetweenKeyFramesAndOverMidnight(t *testing.T) {
	for _, time := range []TimeOfDay{0.25, 0.75} {
		got := at(testRegion(), time)
		got.Objects = State{}.Objects
		want := State{Sun: geom.V(1, 0, 1).Unit(), Sunlight: Color{0.5, 0, 0.25}, FogNear: 100, FogFar: 1200, Grey: 1}
		if diff := cmp.Diff(want, got, roughly); diff != "" {
			t.Errorf("at %v: %s", time, diff)
		}
	}
}

func TestObjects(t *testing.T) {
	region := testRegion()
	night := at(region, 0.125).Objects
	if clouds := night[0]; clouds.Mesh != asset.GfxObj(0x01000001) || !cmp.Equal([]float32{clouds.Opacity, clouds.Luminosity, clouds.Diffuse}, []float32{0.75, 0.3, -1}, roughly) {
		t.Errorf("the clouds at night are %+v", clouds)
	}
	if night[1].Mesh != (asset.Key{}) {
		t.Errorf("%v is up at night", night[1].Mesh)
	}
	// The clouds are wholly transparent at noon, so the sun comes first.
	if sun := at(region, Midday).Objects[0]; sun.Mesh != asset.Setup(0x02000002) || !cmp.Equal(sun.Rotation.Rotate(geom.Vec3{X: 1}), geom.Vec3{Z: 1}, roughly) {
		t.Errorf("the sun at noon is %+v", sun)
	}
	if got := at(region, 0.9).Objects[0].Mesh; got != asset.GfxObj(0x01000004) {
		t.Errorf("the evening's clouds are %v", got)
	}
	if got := At(region, 100_005_250).Objects[0].Scroll; !cmp.Equal(got[0], float32(0.25), cmpopts.EquateApprox(0, 0.01)) {
		t.Errorf("after three years the clouds have moved by %v", got)
	}
	if got, want := Needs(region), []asset.Key{asset.GfxObj(0x01000001), asset.GfxObj(0x01000003), asset.GfxObj(0x01000004), asset.Setup(0x02000002)}; !slices.Equal(got, want) {
		t.Errorf("the sky needs %v", got)
	}
}

func TestARainyDayKeepsAllItsWeather(t *testing.T) {
	region := testRegion()
	day := &region.Sky.Days[0]
	day.Times, day.Objects = nil, slices.Repeat([]record.SkyObject{{Model: 0x02000BA6, Properties: 13}}, 19)
	day.Objects[17] = record.SkyObject{Model: 0x01004C44, Properties: 5}
	objects := at(region, Midday).Objects
	rain, lightning := objects[17], objects[18]
	if rain.Properties&InFront == 0 || rain.Frame(30).Origin != (geom.Vec3{Z: -150}) {
		t.Errorf("the rain is %+v, at %v", rain, rain.Frame(30))
	}
	if lightning.Index != 18 || lightning.Frame(30).Origin != (geom.Vec3{}) {
		t.Errorf("the lightning is %+v, at %v", lightning, lightning.Frame(30))
	}
}

func TestAServersFogComesAndGoes(t *testing.T) {
	var fog ServerFog
	if fog.Over(Noon(), 0) != Noon() {
		t.Error("there is fog that no one asked for")
	}
	fog.Set(RedFog, time.Minute)
	fog.Set(0x76, time.Minute) // thunder
	want := Noon()
	want.Fog, want.Ambient, want.FogNear, want.FogFar, want.Overcast = Color{150.0 / 255}, Color{60.0 / 255}, 0, 50, 1
	if diff := cmp.Diff(want, fog.Over(Noon(), time.Minute+FogTime), roughly); diff != "" {
		t.Error(diff)
	}
	fog.Set(NoFog, time.Hour)
	if half := fog.Over(Noon(), time.Hour+FogTime/2); half.Overcast != 0.5 || half.FogFar < 90 || half.FogFar > 100 {
		t.Errorf("half lifted, it hides %v of the sky and ends at %v m", half.Overcast, half.FogFar)
	}
	if fog.Over(Noon(), time.Hour+FogTime) != Noon() {
		t.Error("the fog stays")
	}
}

// Retail's calendar starts 3,600 seconds into the first day of the year 10.
func TestDate(t *testing.T) {
	for seconds, want := range map[float64]struct {
		day  uint32
		time string
	}{210: {3600, "12:00"}, 4020: {3601, "00:00"}, 210 + 7620*360: {3960, "12:00"}, -5505: {3599, "18:00"}} {
		if day, time := Date(testRegion(), seconds); day != want.day || time.String() != want.time {
			t.Errorf("second %v is day %d at %v, want %v", seconds, day, time, want)
		}
	}
}

func TestEveryKindOfWeatherComesUp(t *testing.T) {
	var days [20]int
	for date := range uint32(360) {
		days[weatherOf(3600+date, len(days))]++
	}
	if slices.Min(days[:]) < 10 || slices.Max(days[:]) > 26 {
		t.Errorf("a year has these days of each kind: %v", days)
	}
}

func TestASkyThatMakesNoSenseIsNoon(t *testing.T) {
	nan := float32(math.NaN())
	broken := testRegion()
	broken.Calendar.DayLength = nan
	broken.Sky.Days[0].Times[0].SunPitch = nan
	broken.Sky.Days[0].Objects = []record.SkyObject{{Model: 0x01000001, BeginAngle: nan}, {Model: 0x77000000}}
	for i, region := range []*record.Region{nil, {}, {Sky: &record.Sky{Days: make([]record.Day, 2)}}, broken} {
		if got := At(region, math.Inf(1)); got != Noon() {
			t.Errorf("region %d gives %+v", i, got)
		}
	}
}

func TestAtAllocatesNothing(t *testing.T) {
	region := testRegion()
	if n := testing.AllocsPerRun(10, func() { At(region, 1000) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzParseTimeOfDay(f *testing.F) {
	for _, seed := range []string{"12:00", "6:30", "23:59", "24:00", "noon", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		time, err := ParseTimeOfDay(text)
		if err == nil && (time < 0 || time >= 1 || time.String() != text && time.String() != "0"+text) {
			t.Errorf("%q is read as %v", text, time)
		}
	})
}
