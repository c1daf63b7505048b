package settings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"acdream/render/scene"
)

// MinRenderScale and MaxRenderScale bound Graphics.RenderScale.
const MinRenderScale, MaxRenderScale = 0.25, 2

// Graphics is how finely the world is drawn.
type Graphics struct {
	AntiAliasing Samples `toml:"anti_aliasing"`
	Anisotropy   Samples `toml:"anisotropy"`
	Shadows      Switch  `toml:"shadows"`
	RenderScale  float64 `toml:"render_scale"`
}

// Quality returns the settings as a renderer takes them.
func (g Graphics) Quality() scene.Quality {
	return scene.Quality{Samples: int(g.AntiAliasing), Anisotropy: int(g.Anisotropy), Shadows: scene.Switch(g.Shadows), Scale: g.RenderScale}
}

// Samples is one of SampleChoices: 0 leaves the number to the renderer, and 1 is off.
type Samples int

// SampleChoices lists every Samples.
var SampleChoices = []Samples{0, 1, 2, 4, 8, 16}

// MarshalTOML implements [toml.Marshaler].
func (s Samples) MarshalTOML() ([]byte, error) {
	switch s {
	case 0:
		return []byte(`"auto"`), nil
	case 1:
		return []byte(`"off"`), nil
	}
	return []byte(strconv.Itoa(int(s))), nil
}

// UnmarshalTOML implements [toml.Unmarshaler]. It also takes what other games' files have: 0, false and "4x".
func (s *Samples) UnmarshalTOML(value any) error {
	switch word := wordOf(value); word {
	case "auto":
		*s = 0
	case "off", "false", "0":
		*s = 1
	default:
		n, err := strconv.Atoi(strings.TrimSuffix(word, "x"))
		if err != nil || !slices.Contains(SampleChoices[1:], Samples(n)) {
			return fmt.Errorf(`%.40q is not "auto", "off", 2, 4, 8 or 16`, word)
		}
		*s = Samples(n)
	}
	return nil
}

// Switch is on, off, or left to the renderer.
type Switch scene.Switch

// SwitchChoices lists every Switch.
var SwitchChoices = []Switch{Switch(scene.Automatic), Switch(scene.Off), Switch(scene.On)}

// MarshalTOML implements [toml.Marshaler].
func (s Switch) MarshalTOML() ([]byte, error) {
	if scene.Switch(s) == scene.Automatic {
		return []byte(`"auto"`), nil
	}
	return []byte(strconv.FormatBool(scene.Switch(s) == scene.On)), nil
}

// UnmarshalTOML implements [toml.Unmarshaler].
func (s *Switch) UnmarshalTOML(value any) error {
	switch word := wordOf(value); word {
	case "auto":
		*s = Switch(scene.Automatic)
	case "false", "off", "0":
		*s = Switch(scene.Off)
	case "true", "on", "1":
		*s = Switch(scene.On)
	default:
		return fmt.Errorf(`%.40q is not "auto", true or false`, word)
	}
	return nil
}

func wordOf(value any) string { return strings.ToLower(strings.TrimSpace(fmt.Sprint(value))) }
