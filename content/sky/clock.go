package sky

import (
	"fmt"
	"math"
	"time"

	"acdream/content/record"
)

// retailDay is the length in seconds of a day whose Region gives none.
const retailDay = 7620

// TimeOfDay is a fraction of the game's day, from 0 at midnight to below 1.
type TimeOfDay float32

// Midday is 12:00.
const Midday TimeOfDay = 0.5

// ParseTimeOfDay reads a time on a 24-hour clock, such as 06:30.
func ParseTimeOfDay(text string) (TimeOfDay, error) {
	t, err := time.Parse("15:04", text)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a time of day: write one from 00:00 to 23:59", text)
	}
	return TimeOfDay(t.Hour()*60+t.Minute()) / (24 * 60), nil
}

func (t TimeOfDay) String() string {
	minutes := int(math.Round(float64(t)*(24*60))) % (24 * 60)
	return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
}

// Seconds returns a reading of the server's clock at which it is that time of
// day, on the first whole day after the clock's zero.
func Seconds(region *record.Region, t TimeOfDay) float64 {
	length, zero := calendar(region)
	return float64((math.Ceil(zero/length)+float64(t))*length) - zero
}

// Date returns the day, counted from the calendar's year 0, and the time of day
// at a reading of the server's clock.
func Date(region *record.Region, seconds float64) (day uint32, t TimeOfDay) {
	length, zero := calendar(region)
	days := (sane(seconds) + zero) / length
	whole := math.Floor(days)
	c := &region.Calendar
	return uint32(c.ZeroYear*c.DaysPerYear) + uint32(int64(whole)), min(TimeOfDay(days-whole), 1-1.0/(1<<24))
}

func calendar(region *record.Region) (dayLength, zeroTime float64) {
	dayLength = sane(float64(region.Calendar.DayLength))
	if dayLength < 1 {
		dayLength = retailDay
	}
	return dayLength, sane(region.Calendar.ZeroTime)
}

// sane turns a time that is absurd, or not a number, into zero.
func sane(seconds float64) float64 {
	if math.Abs(seconds) < 1e15 {
		return seconds
	}
	return 0
}
