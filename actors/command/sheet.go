package command

import (
	"fmt"
	"strings"

	"acdream/content/id"
	"acdream/content/rules"
)

var sheetRows = []Row{
	{
		Command: Raise{}, Slashed: true, Example: "raise Strength", Help: "spend experience on a rank of an attribute, a vital or a skill; also: raise 5 Run",
		parse: withCount(false, func(n int, name string) Command { return Raise{Name: TraitName(name), Ranks: n} }),
	},
	{
		Command: Train{}, Example: "train Healing", Help: "spend skill credits on a skill",
		parse: withText(func(name string) Command { return Train{Name: TraitName(name)} }),
	},
	{Command: Preview{}},
	{Command: SetOption{}, Example: "option allow-gifts off", Help: "set one of the options that the server keeps for your character", parse: parseOption},
}

// TraitName is the name of an attribute, a vital or a skill. It says nothing of the player.
type TraitName string

// Raise buys ranks of the Trait, or else of the one with that Name. Ranks of zero is one.
type Raise struct {
	Trait rules.Trait
	Name  TraitName
	Ranks int
}

// Train trains the Skill, or else the one with that Name.
type Train struct {
	Skill rules.SkillID
	Name  TraitName
}

// SetOption sets a character option.
type SetOption struct {
	Option rules.OptionID
	On     bool
}

// Preview shows a character that is being made, while none is in the world. With no Figure it ends that.
type Preview struct {
	Figure  *rules.Figure
	Motions id.MotionTable
	Scale   float32
	Face    bool // from close by
}

func (Preview) Verb() Verb   { return "preview" }
func (Raise) Verb() Verb     { return "raise" }
func (Train) Verb() Verb     { return "train" }
func (SetOption) Verb() Verb { return "option" }

func parseOption(text string) (Command, error) {
	name, rest := cutWord(text)
	var names []string
	for _, o := range rules.AllOptions {
		if strings.EqualFold(o.Name, name) {
			state, err := oneOf(rest, "on", "off")
			return SetOption{o.ID, state == "on"}, err
		}
		names = append(names, o.Name)
	}
	return nil, fmt.Errorf("%.40q is not one of %v", name, names)
}
