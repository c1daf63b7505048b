// Package settings is the file in which a player's choices are kept: TOML, as
// any editor saves it. It never holds a password.
package settings

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"acdream/actors/view"

	"github.com/BurntSushi/toml"

	"acdream/actors/command"
	"acdream/actors/streamer/window"
	"acdream/content/text"
	"acdream/render/controls"
	"acdream/render/input"
)

// Version is that of the files which this build writes, and the latest that it reads.
const Version = 5

// The limits of a file. TOML nests by brackets and dots, so their count bounds its depth.
const (
	maxBytes    = 64 << 10
	maxBrackets = 512
	maxLineDots = 64
)

// MinFOV and MaxFOV bound the field of view, in degrees.
const MinFOV, MaxFOV = 1, 170

// Settings is all that is kept.
type Settings struct {
	Last     Last
	Profiles Profiles
	Preferences
}

// Last is what the player chose last time.
type Last struct {
	Folder    string `toml:"folder"` // of the game's files; empty for the built-in world
	Server    string `toml:"server"`
	Account   string `toml:"account"`
	Character string `toml:"character"`
}

// Preferences is what the settings screen changes.
type Preferences struct {
	Display  Display
	Graphics Graphics
	Mouse    Mouse
	Sound    Sound
	Chat     Chat
	Keys     controls.Keys
	Windows  Windows
}

// Display is how the world and the screens are shown.
type Display struct {
	Radius     int     `toml:"radius"`
	FarRadius  int     `toml:"far_radius"`
	FOV        float64 `toml:"fov"`
	Scale      float64 `toml:"ui_scale"`
	VSync      bool    `toml:"vsync"`
	FullScreen bool    `toml:"full_screen"`
}

// Mouse is how the mouse turns the view.
type Mouse struct {
	Sensitivity float64 `toml:"sensitivity"`
	InvertY     bool    `toml:"invert_y"`
}

// Sound has volumes from 0 to 1.
type Sound struct {
	Effects          float64 `toml:"effects"`
	Ambience         float64 `toml:"ambience"`
	Interface        float64 `toml:"interface"`
	MuteWithoutFocus bool    `toml:"mute_without_focus"`
}

// Chat is how lines are shown and kept, and which of them the first tab has.
type Chat struct {
	Timestamps bool `toml:"timestamps"`
	Log        bool `toml:"log"`
	Fighting   bool `toml:"show_fighting"`
	Magic      bool `toml:"show_magic"`
	Emotes     bool `toml:"show_emotes"`
	General    bool `toml:"show_general"`
	Trade      bool `toml:"show_trade"`
	LFG        bool `toml:"show_lfg"`
	Roleplay   bool `toml:"show_roleplay"`
}

// Shows reports whether the first tab has a channel.
func (c *Chat) Shows(channel view.Channel) bool {
	hidden := [...]bool{
		view.Fighting: !c.Fighting, view.Spellcraft: !c.Magic, view.Emote: !c.Emotes,
		view.General: !c.General, view.Market: !c.Trade, view.LFG: !c.LFG, view.Roleplay: !c.Roleplay,
	}
	return int(channel) >= len(hidden) || !hidden[channel]
}

// Default returns the settings of a new player.
func Default() Settings {
	return Settings{Preferences: Preferences{
		Display:  Display{Radius: 2, FarRadius: 8, FOV: 60, Scale: 1, VSync: true},
		Graphics: Graphics{RenderScale: 1},
		Mouse:    Mouse{Sensitivity: 1},
		Sound:    Sound{Effects: 0.8, Ambience: 0.6, Interface: 0.6},
		Chat:     Chat{Fighting: true, Magic: true, Emotes: true, General: true, Trade: true, LFG: true, Roleplay: true},
		Keys:     controls.RetailKeys(),
	}}
}

// file is the stored form.
type file struct {
	Version  int                    `toml:"version"`
	Last     Last                   `toml:"last"`
	Display  Display                `toml:"display"`
	Graphics Graphics               `toml:"graphics"`
	Mouse    Mouse                  `toml:"mouse"`
	Sound    Sound                  `toml:"sound"`
	Chat     Chat                   `toml:"chat"`
	Keys     map[string]keyList     `toml:"keys"`
	Windows  map[string]Place       `toml:"windows,omitempty"`
	Profiles map[string]profileList `toml:"profiles,omitempty"`
}

// keyList is one key's name, or a list of them.
type keyList []input.Key

// UnmarshalTOML implements [toml.Unmarshaler].
func (l *keyList) UnmarshalTOML(value any) error {
	names, ok := value.([]any)
	if !ok {
		names = []any{value}
	}
	for _, name := range names {
		key, err := input.ParseKey(fmt.Sprint(name))
		switch {
		case err != nil:
			return err
		case controls.Reserved(key):
			return fmt.Errorf("%v is kept for the chat box and the menu", key)
		case key != 0:
			*l = append(*l, key)
		}
	}
	return nil
}

// What people write, and TOML does not allow.
var (
	// A line that is pasted from a web page has these.
	noBreakSpaces  = regexp.MustCompile(`(?m)^([^#"'\n]*\x{A0})`)
	anyCaseBoolean = regexp.MustCompile(`(?im)^[^#\n]*=[ \t]*(true|false)[ \t]*(?:#|$)`)
	windowsPath    = regexp.MustCompile(`(?m)^[^#\n]*=[ \t]*("[A-Za-z]:\\[^\\"\n][^"\n]*")`)
)

// strictTOML spells those as TOML wants them, and leaves the comments alone.
func strictTOML(source string) string {
	respell := func(form *regexp.Regexp, spell func(string) string) {
		for _, at := range slices.Backward(form.FindAllStringSubmatchIndex(source, -1)) {
			source = source[:at[2]] + spell(source[at[2]:at[3]]) + source[at[3]:]
		}
	}
	respell(noBreakSpaces, strings.NewReplacer("\u00A0", " ").Replace)
	respell(anyCaseBoolean, strings.ToLower)
	respell(windowsPath, strings.NewReplacer(`\`, `\\`).Replace)
	return source
}

// Read reads a file. What it leaves out keeps its default. An error names the line.
func Read(r io.Reader) (Settings, error) {
	source, err := text.Read(r, maxBytes)
	if err != nil {
		return Default(), err
	}
	return parse(source)
}

func parse(source string) (Settings, error) {
	s, err := decode(source)
	if syntax := new(toml.ParseError); errors.As(err, syntax) {
		err = fmt.Errorf("line %d: %s", syntax.Position.Line, syntax.Message)
	}
	if err != nil {
		return Default(), errors.New(text.Plain(strings.TrimPrefix(err.Error(), "toml: ")))
	}
	return s, nil
}

func decode(source string) (Settings, error) {
	s, brackets := Default(), 0
	for i, line := range strings.Split(source, "\n") {
		brackets += strings.Count(line, "[") + strings.Count(line, "{")
		if brackets > maxBrackets || strings.Count(line, ".") > maxLineDots {
			return s, fmt.Errorf("line %d: a file may have %d brackets, and a line %d dots", i+1, maxBrackets, maxLineDots)
		}
	}
	source = strictTOML(source)
	// The version is read alone, since decoding stops at a fault, and in no fixed order.
	var stated struct{ Version int }
	if _, err := toml.Decode(source, &stated); err == nil && stated.Version > Version {
		return s, faultAt(source, "version", fmt.Sprintf("is %d, and this build reads up to %d: use a newer acdream", stated.Version, Version))
	}
	f := file{Version: Version, Display: s.Display, Graphics: s.Graphics, Mouse: s.Mouse, Sound: s.Sound, Chat: s.Chat}
	found, err := toml.Decode(source, &f)
	if err != nil {
		return s, err
	}
	for _, key := range found.Undecoded() {
		if name := key[len(key)-1]; len(key) == 1 || !strings.EqualFold(key[0], "keys") {
			return s, faultAt(source, name, "is not a setting, or is under the wrong heading")
		}
	}
	for _, limit := range []struct {
		name               string
		value, least, most float64
	}{
		{"version", float64(f.Version), 1, Version},
		{"radius", float64(f.Display.Radius), 0, window.MaxRadius},
		{"far_radius", float64(f.Display.FarRadius), 0, window.MaxFarRadius},
		{"fov", f.Display.FOV, MinFOV, MaxFOV},
		{"ui_scale", f.Display.Scale, 0.5, 3},
		{"render_scale", f.Graphics.RenderScale, MinRenderScale, MaxRenderScale},
		{"effects", f.Sound.Effects, 0, 1},
		{"ambience", f.Sound.Ambience, 0, 1},
		{"interface", f.Sound.Interface, 0, 1},
		{"sensitivity", f.Mouse.Sensitivity, 0.05, 10},
	} {
		if !(limit.value >= limit.least && limit.value <= limit.most) {
			return s, faultAt(source, limit.name, fmt.Sprintf("must be from %g to %g", limit.least, limit.most))
		}
	}
	s.Last, s.Display, s.Graphics, s.Mouse = f.Last, f.Display, f.Graphics, f.Mouse
	s.Sound, s.Chat = f.Sound, f.Chat
	s.Profiles, err = profilesOf(source, f.Profiles)
	if err != nil {
		return s, err
	}
	s.Windows, err = windowsOf(source, f.Windows)
	if err != nil {
		return s, err
	}
	given := map[input.Key]string{}
	for _, name := range slices.Sorted(maps.Keys(f.Keys)) {
		row, _ := command.Find(name)
		if row.Label == "" {
			return s, faultAt(source, name, "is not something that a key can do")
		}
		for _, key := range f.Keys[name] {
			if other, taken := given[key]; taken && other != name {
				return s, faultAt(source, name, fmt.Sprintf("has the key %v, which %q has too", key, other))
			}
			given[key] = name
		}
		s.Keys = s.Keys.With(row.Verb(), f.Keys[name]...)
	}
	return s, nil
}

// faultAt blames the line that sets a name, which the TOML library does not keep.
func faultAt(source, name, fault string) error {
	sets := regexp.MustCompile(`(?im)^(?:[^#\n]*[^\w#\n])?` + regexp.QuoteMeta(name) + `["']?[ \t]*[=\].]`)
	if at := sets.FindStringIndex(source); at != nil {
		return fmt.Errorf("line %d: %.40q %s", strings.Count(source[:at[0]], "\n")+1, name, fault)
	}
	return fmt.Errorf("%.40q %s", name, fault)
}

// Write writes a file that Read reads.
func Write(w io.Writer, s Settings) error {
	if _, err := io.WriteString(w, "# acdream's settings. It changes a value where it stands, and keeps your comments.\n"); err != nil {
		return err
	}
	f := file{
		Version: Version, Last: s.Last, Display: s.Display, Graphics: s.Graphics, Mouse: s.Mouse, Sound: s.Sound, Chat: s.Chat,
		Keys: map[string]keyList{}, Windows: s.Windows, Profiles: s.Profiles.stored(),
	}
	for row := range command.Keyed() {
		f.Keys[string(row.Verb())] = append(keyList{}, s.Keys.Of(row.Verb())...) // a nil list would not be written
	}
	encoder := toml.NewEncoder(w)
	encoder.Indent = ""
	return encoder.Encode(f)
}
