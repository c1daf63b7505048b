package record

import "acdream/content/id"

// Calendar turns the server's clock into a date. Times of day, here and in the
// Sky, are fractions of a day.
type Calendar struct {
	ZeroTime    float64 // seconds into ZeroYear when the server's clock is 0
	ZeroYear    int32
	DayLength   float32 // real seconds
	DaysPerYear int32
	YearSuffix  string
	Hours       []Hour
	Weekdays    []string
	Seasons     []Season
}

// Hour is a named part of the day.
type Hour struct {
	Begin float32
	Night bool
	Name  string
}

// Season is a month.
type Season struct {
	FirstDay int32
	Name     string
}

// Sky is the kinds of day that there are.
type Sky struct {
	Tick, LightTick float64 // seconds between the game's updates
	Days            []Day
}

// Day is one kind of weather from midnight to midnight.
type Day struct {
	Chance  float32
	Name    string
	Objects []SkyObject
	Times   []SkyTime
}

// SkyObject is a dome, a cloud layer or a heavenly body.
type SkyObject struct {
	Begin, End           float32 // if the two are equal it is always there
	BeginAngle, EndAngle float32 // degrees
	ScrollU, ScrollV     float32
	Model                id.Model
	Script               id.PhysicsScript
	Properties           uint32
}

// SkyTime is a key frame of the day. The game blends from each to the next.
type SkyTime struct {
	Begin float32
	Lighting
	Replacements []SkyReplacement
}

// Lighting is the sun, the ambient light and the fog.
type Lighting struct {
	SunBrightness        float32
	SunHeading, SunPitch float32 // degrees
	SunColor             Color
	AmbientBrightness    float32
	AmbientColor         Color
	FogNear, FogFar      float32 // metres
	FogColor             Color
	FogMode              uint32
}

// SkyReplacement changes a SkyObject for one SkyTime.
type SkyReplacement struct {
	Object                    uint32   // index into Day.Objects
	Model                     id.Model // zero keeps the object's own
	Rotate                    float32  // degrees
	Transparency              float32  // -1 keeps the object's own
	Luminosity, MaxBrightness float32
}

func (k *Calendar) layout(c *codec) {
	field(c, &k.ZeroTime)
	field(c, &k.ZeroYear)
	field(c, &k.DayLength)
	field(c, &k.DaysPerYear)
	c.text(&k.YearSuffix)
	for hour := range eachCounted(c, &k.Hours, 12) {
		field(c, &hour.Begin)
		c.flag(&hour.Night)
		c.text(&hour.Name)
	}
	for name := range eachCounted(c, &k.Weekdays, 4) {
		c.text(name)
	}
	for season := range eachCounted(c, &k.Seasons, 8) {
		field(c, &season.FirstDay)
		c.text(&season.Name)
	}
}

func (s *Sky) layout(c *codec) {
	fields(c, &s.Tick, &s.LightTick)
	for day := range eachCounted(c, &s.Days, 16) {
		field(c, &day.Chance)
		c.text(&day.Name)
		counted(c, &day.Objects)
		for time := range eachCounted(c, &day.Times, 48) {
			field(c, &time.Begin)
			field(c, &time.Lighting)
			counted(c, &time.Replacements)
		}
	}
}
