package realm

import (
	"strconv"
	"strings"

	"acdream/content/place"
	"acdream/net/message"
)

// commands is the feature that carries out chat lines that start with @. Anyone may use them all.
type commands struct{ *world }

const commandPrefix = "@"

var help = []string{
	"@teleloc PLACE goes to a place, such as A9B4, or 42.1N, 33.6E, or 0xA9B40019 [84 7.1 94].",
	"@home goes back to where you started, and @recall does so as a recall spell would.",
	"@setglobalenviron FOG sets everyone's fog: " + fogChoices + ".",
	"@grantxp NUMBER gives you that much experience.",
	"@who lists the players in the world.",
}

func (f commands) handle(p *player, m message.Message) {
	if talk, ok := m.(*message.Talk); ok {
		if line, ok := strings.CutPrefix(clipLine(talk.Text), commandPrefix); ok {
			name, argument, _ := strings.Cut(strings.TrimSpace(line), " ")
			f.run(p, name, argument)
		}
	}
}

func (f commands) run(p *player, name, argument string) {
	switch strings.ToLower(name) {
	case "teleloc":
		if to, err := f.destination(argument); err != nil {
			f.inform(p, err.Error())
		} else {
			teleports(f).begin(p, to)
		}
	case "home":
		teleports(f).begin(p, f.config.Population.Start)
	case "recall":
		recalls(f).bySpell(p, f.config.Population.Start)
	case "setglobalenviron":
		fog(f).set(p, strings.TrimSpace(argument))
	case "grantxp":
		if amount, err := strconv.ParseInt(strings.TrimSpace(argument), 10, 64); err != nil || amount < 1 {
			f.inform(p, "Say how much, as in: @grantxp 5000")
		} else {
			advancement(f).earn(p, amount)
		}
	case "who":
		var names []string
		for _, other := range f.players {
			names = append(names, other.Name)
		}
		f.inform(p, "In the world: "+strings.Join(names, ", ")+".")
	case "help", "acehelp":
		for _, line := range help {
			f.inform(p, line)
		}
	default:
		f.inform(p, "Unknown command: "+name+". Say @help to see the commands.")
	}
}

// destination reads a place, and lifts one that is outdoors and under the ground.
func (f commands) destination(text string) (place.Position, error) {
	spot, err := place.Parse(text)
	if err != nil {
		return place.Position{}, err
	}
	at := f.config.Land.Resolve(spot)
	if !at.Cell.Interior() {
		spot = at.Place()
		spot.OnGround = true
		if ground := f.config.Land.Resolve(spot); ground.Origin.Z > at.Origin.Z {
			at = ground
		}
	}
	return at, checkPosition(at)
}
