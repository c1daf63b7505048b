package feature

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"acdream/net/message"

	"acdream/actors/command"
	"acdream/actors/view"
	"acdream/actors/world/objects"
	"acdream/content/id"
	"acdream/content/text"
)

// Scope is a place in which a name is looked for.
type Scope uint8

// The scopes.
const (
	InSight Scope = iota
	InPacks
	OnBody
	InOpenContainer
)

// Find returns a command's target or, if there is none, nil and the command's end. A name is looked for in each scope in turn.
func (w World) Find(target command.Target, scopes ...Scope) (*objects.Object, Status) {
	o := w.Objects.Get(cmp.Or(target.Object, w.Selected))
	if target.Object == 0 && target.Name != "" {
		o = w.named(target.Name, scopes)
	}
	switch {
	case o != nil:
		return o, Running
	case target == command.Target{}:
		return nil, Fail(command.NotFound, "nothing is selected; click something first")
	case target.Name == "":
		return nil, Fail(command.NotFound, "that is no longer there")
	case w.named(target.Name, []Scope{OnBody}) != nil:
		return nil, Failf(command.NotFound, "take off your %.40s first", target.Name)
	case slices.Contains(scopes, InSight):
		return nil, Failf(command.NotFound, "nothing named %.40q is in sight", target.Name)
	}
	return nil, Failf(command.NotFound, "you have nothing named %.40q", target.Name)
}

func (w World) named(name string, scopes []Scope) *objects.Object {
	inventory := w.Items.Inventory()
	for _, scope := range scopes {
		if scope == InSight {
			if o := w.Nearest(name); o != nil {
				return o
			}
			if self := w.Self(); w.Online() && self != nil && (strings.EqualFold(name, "me") || strings.EqualFold(name, self.Kind.Name)) {
				return self
			}
			continue
		}
		for item := range [...]iter.Seq[*view.Item]{InPacks: inventory.InPacks, OnBody: inventory.OnBody, InOpenContainer: inventory.InOpen}[scope] {
			if strings.EqualFold(item.Name, name) {
				return w.Objects.Get(item.GUID)
			}
		}
	}
	return nil
}

// Part splits the typed words of a command that names two things, such as "Key on Chest". Since a name may hold
// that word itself, it takes the first split whose left side is found in the scopes, and else the first of all.
func (w World) Part(typed, word string, scopes ...Scope) (first, second command.Target, parted bool) {
	words := strings.Fields(typed)
	for i := 1; i < len(words)-1; i++ {
		if !strings.EqualFold(words[i], word) {
			continue
		}
		left, right := command.Target{Name: strings.Join(words[:i], " ")}, command.Target{Name: strings.Join(words[i+1:], " ")}
		if w.named(left.Name, scopes) != nil {
			return left, right, true
		}
		if !parted {
			first, second, parted = left, right, true
		}
	}
	return first, second, parted
}

// Distance returns how many metres the player is from an object, which is far if that is gone or has no place.
func (s *State) Distance(guid id.Object) float32 {
	self, o := s.Avatar.Body.Position, s.Objects.Get(guid)
	if o == nil || !o.Placed() {
		return math.MaxFloat32
	}
	return o.Position.In(self.Cell.Landblock()).Origin.Sub(self.Origin).Len()
}

// Strayed reports whether the player has left an object that was used from a distance.
func (s *State) Strayed(from id.Object, usedAt float32) bool {
	const usualReach, slack = 3, 1.5
	d := s.Distance(from)
	return d == math.MaxFloat32 || d > max(usedAt, usualReach)+slack
}

// Quoted returns an object's name for a message to the player.
func Quoted(o *objects.Object) string { return fmt.Sprintf("%.40q", text.Plain(o.Kind.Name)) }

// anyCorpse is a name that every corpse answers to.
const anyCorpse = "corpse"

// Nearest returns the shown object of that name that is nearest the player, or nil. It prefers the living.
func (w World) Nearest(name string) (found *objects.Object) {
	self := w.Avatar.Body.Position
	focus, _ := w.Stream.Focus()
	least := float32(0)
	for _, block := range w.Land.NearestFirst(focus.Center) {
		for o := range w.Objects.In(block.ID) {
			corpse := o.Kind.Behaviour&message.BehaviourCorpse != 0 && strings.EqualFold(name, anyCorpse)
			if o.GUID == w.Stay.Player || !corpse && !sameName(o.Kind.Name, name) {
				continue
			}
			if d := o.Position.In(self.Cell.Landblock()).Origin.Sub(self.Origin).Len(); found == nil || found.Dead() && !o.Dead() || found.Dead() == o.Dead() && d < least {
				found, least = o, d
			}
		}
	}
	return found
}

// sameName passes over letter case, and the plus with which a server marks its staff.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.TrimPrefix(a, "+"), strings.TrimPrefix(b, "+"))
}
