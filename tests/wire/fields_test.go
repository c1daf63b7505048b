package wire

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"acdream/content/appearance"
	"acdream/content/place"
	"acdream/content/record"
	"acdream/net/message"
)

// fields is a message in the shape that the expected values have.
type fields map[string]any

func word[T ~uint32](v T) string { return fmt.Sprintf("0x%08X", uint32(v)) }

func merge(all ...fields) fields {
	merged := fields{}
	for _, f := range all {
		maps.Copy(merged, f)
	}
	return merged
}

func positionFields(p place.Position) fields {
	q := p.Rotation
	return fields{"cell": p.Cell, "pos": p.Origin.Array(), "rot_wxyz": []float32{q.W, q.X, q.Y, q.Z}}
}

func rows[T any](list []T, row func(T) any) []any {
	all := []any{}
	for _, item := range list {
		all = append(all, row(item))
	}
	return all
}

func appearanceFields(d appearance.Desc) fields {
	return fields{
		"palettes": len(d.Ranges), "textures": len(d.Textures), "parts": len(d.Parts), "base_palette": d.Palette,
		"palette_changes": rows(d.Ranges, func(r record.PaletteRange) any { return []any{r.Palette, r.Offset, r.Length} }),
		"texture_changes": rows(d.Textures, func(c record.TextureChange) any { return []any{c.Part, c.Old, c.New} }),
		"part_changes":    rows(d.Parts, func(c record.PartChange) any { return []any{c.Part, c.GfxObj} }),
	}
}

func objectFields(m *message.CreateObject) fields {
	p, w, s := m.Physics, m.Weenie, m.Physics.Sequences
	return merge(appearanceFields(m.Appearance), positionFields(p.Position), fields{
		"guid": m.Object, "name": w.Name, "wcid": w.Class, "icon": w.Icon, "item_type": word(w.Type), "weenie_flags": word(w.Fields),
		"physics_flags": word(p.Fields), "physics_state": word(p.State), "setup": p.Setup, "motion_table": p.MotionTable,
		"scale": p.Scale, "translucency": p.Translucency, "placement": p.Placement, "velocity": p.Velocity.Array(),
		"parent": p.Parent.Object, "parent_location": p.Parent.Location,
		"children":  len(p.Children),
		"container": w.Container, "wielder": w.Wielder, "monarch": w.Monarch, "material": w.Material, "pet_owner": w.PetOwner,
		"seq": fields{
			"position": s.Position, "movement": s.Movement, "state": s.State, "vector": s.Vector, "teleport": s.Teleport,
			"server_control": s.ServerControl, "force_position": s.ForcePosition, "visual_desc": s.Appearance, "instance": s.Instance,
		},
	})
}

func motionFields(m *message.UpdateMotion) fields {
	o, g := m.Motion, m.Motion.Goal
	return fields{
		"guid": m.Object, "movement_type": o.Type, "autonomous": o.Autonomous, "stance": o.Stance, "sticky": o.Sticky,
		"forward": o.Forward.Command, "sidestep": o.Sidestep.Command, "turn": o.Turn.Command,
		"forward_speed": o.Forward.Speed, "sidestep_speed": o.Sidestep.Speed, "turn_speed": o.Turn.Speed,
		"commands": rows(o.Gestures, func(g message.Gesture) any { return []any{g.Command, g.Stamp, g.Speed} }),
		"target":   g.Target, "to_cell": g.Cell, "to_pos": g.Origin.Array(), "run_rate": g.RunRate, "heading": g.Heading,
		"seq": fields{"instance": m.Instance, "movement": m.Sequence, "server_control": m.ServerControl},
	}
}

func moveFields(p place.Position, e message.Echo, grounded bool) fields {
	return merge(positionFields(p), fields{
		"contact": map[bool]int{true: 1}[grounded],
		"seq":     fields{"instance": e.Instance, "server_control": e.ServerControl, "teleport": e.Teleport, "force_position": e.ForcePosition},
	})
}

func fieldsOf(m message.Message) fields {
	switch m := m.(type) {
	case *message.CreateObject:
		return objectFields(m)
	case *message.UpdateObject:
		return objectFields((*message.CreateObject)(m))
	case *message.UpdateMotion:
		return motionFields(m)
	case *message.SetAppearance:
		return merge(appearanceFields(m.Appearance), fields{"guid": m.Object, "seq": fields{"instance": m.Instance, "visual_desc": m.Sequence}})
	case *message.UpdatePosition:
		return merge(positionFields(m.Position), fields{
			"guid": m.Object, "velocity": m.Velocity.Array(), "placement": m.Placement,
			"seq": fields{"instance": m.Instance, "position": m.Sequence, "teleport": m.Teleport, "force_position": m.ForcePosition},
		})
	case *message.DeleteObject:
		return fields{"guid": m.Object, "seq": fields{"instance": m.Instance}}
	case *message.PlayerTeleport:
		return fields{"seq": fields{"teleport": m.Sequence}}
	case *message.SetState:
		return fields{"guid": m.Object, "physics_state": word(m.State), "seq": fields{"instance": m.Instance, "state": m.Sequence}}
	case *message.PlayerCreate:
		return fields{"guid": m.Object}
	case *message.CharacterList:
		return fields{"account": m.Account, "slots": m.Slots, "characters": rows(m.Characters, func(c message.Character) any {
			return fields{"guid": c.ID, "name": c.Name, "seconds_greyed_out": c.DeletedIn}
		})}
	case *message.MoveToState:
		return moveFields(m.Position, m.Echo, m.Grounded)
	case *message.AutonomousPosition:
		return moveFields(m.Position, m.Echo, m.Grounded)
	}
	return nil
}

// canonical prints a value as JSON would hold it, with numbers as 32-bit floats hold them.
func canonical(t *testing.T, v any) string {
	text, err := json.Marshal(v)
	must(t, err)
	must(t, json.Unmarshal(text, &v))
	var round func(any) any
	round = func(v any) any {
		switch v := v.(type) {
		case float64:
			return float32(v)
		case []any:
			return rows(v, round)
		}
		return v
	}
	return fmt.Sprint(round(v))
}

func checkFields(t *testing.T, m message.Message, want fields) {
	t.Helper()
	got := fieldsOf(m)
	for key, value := range want {
		if key == "flags" || key == "raw_flags" {
			continue // these are worked out on writing, and the bytes written are compared
		}
		if g, w := canonical(t, got[key]), canonical(t, value); g != w {
			t.Errorf("%s %v: %s is %s, want %s", message.Name(m), want["guid"], key, g, w)
		}
	}
}
