package settings

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Windows is the places of the windows that the player has moved or resized, by name.
// One is never changed, so goroutines may share it.
type Windows map[string]Place

// With returns windows in which one has another place.
func (w Windows) With(name string, place Place) Windows {
	next := Windows{}
	maps.Copy(next, w)
	next[name] = place
	return next
}

// Place is a window's top left and its size, in pixels at a scale of 1. The zero Place is where it is at first.
type Place struct{ X, Y, W, H int }

const (
	noPlace = "[]"
	// maxPlace is beyond any screen.
	maxPlace = 100_000
)

// MarshalTOML implements [toml.Marshaler].
func (p Place) MarshalTOML() ([]byte, error) {
	return fmt.Appendf(nil, "[%d, %d, %d, %d]", p.X, p.Y, p.W, p.H), nil
}

// UnmarshalTOML implements [toml.Unmarshaler].
func (p *Place) UnmarshalTOML(value any) error {
	fields := [...]*int{&p.X, &p.Y, &p.W, &p.H}
	numbers, isList := value.([]any)
	if !isList || len(numbers) != 0 && len(numbers) != len(fields) {
		return errors.New("a window's place is [left, top, width, height], or [] for where it is at first")
	}
	for i, number := range numbers {
		n, whole := number.(int64)
		if !whole || n < 0 || n > maxPlace {
			return fmt.Errorf("%.40q in a window's place is not a whole number from 0 to %d", fmt.Sprint(number), maxPlace)
		}
		*fields[i] = int(n)
	}
	return nil
}

var windowName = regexp.MustCompile(`^[a-z0-9_-]+$`)

// windowsOf keeps names that this build has no window for, since the panels and not the settings know them.
func windowsOf(source string, stored map[string]Place) (windows Windows, err error) {
	for _, spelled := range slices.Sorted(maps.Keys(stored)) {
		name := strings.ToLower(spelled)
		if !windowName.MatchString(name) {
			return nil, faultAt(source, spelled, "is not the name of a window")
		}
		if place := stored[spelled]; place != (Place{}) {
			windows = windows.With(name, place)
		}
	}
	return windows, nil
}
