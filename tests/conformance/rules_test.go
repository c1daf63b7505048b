package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"

	"acdream/content/dat"
	"acdream/content/id"
	"acdream/content/record"
	"acdream/tests/fixture"
)

func TestTablesMatchACEsReading(t *testing.T) {
	text, errText := os.ReadFile(fixture.External(t, "dat/rules/rules.json"))
	data, errData := os.ReadFile(fixture.External(t, "dat/rules/client_portal.dat"))
	file, errFile := dat.FromBytes("client_portal.dat", data)
	var want peerObject
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := errors.Join(errText, errData, errFile, decoder.Decode(&want)); err != nil {
		t.Fatal(err)
	}
	// These are worked out from the tables, and are not in them.
	for _, spell := range want["spells"].(peerObject)["spells"].(peerObject) {
		delete(spell.(peerObject), "words")
		delete(spell.(peerObject), "formula_by_account")
	}
	clothing := want["clothing_tables"].(peerObject)
	for which, peer := range map[id.Record]any{
		record.CharGenID: want["char_gen"], record.VitalTableID: want["vitals"], record.SkillTableID: want["skills"], record.XPTableID: want["xp"],
		record.SpellTableID: want["spells"], record.ComponentTableID: want["components"], record.ComponentMapperID: want["component_mapper"],
		record.PoseTableID: want["chat_poses"], 0x1000040F: clothing["0x1000040F"], 0x100005C2: clothing["0x100005C2"],
	} {
		table := decodeStored(t, file, which)
		matchPeer(t, which.String(), peerRules(table), peer)
		written, err := record.Encode(table)
		stored, _ := file.Read(which)
		again, errAgain := record.Decode(record.KindOf(dat.Portal, which), dat.Record{ID: which, Data: written})
		if err != nil || errAgain != nil || len(written) != len(stored.Data) || !reflect.DeepEqual(again, table) {
			t.Errorf("%v is written as %d of %d bytes, and does not come back: %v, %v", which, len(written), len(stored.Data), err, errAgain)
		}
	}
}

func peerRules(table record.Record) peerObject {
	switch r := table.(type) {
	case *record.VitalTable:
		vital := func(f record.Formula) peerObject { return peerObject{"formula": peerFormula(f)} }
		return peerObject{"max_health": vital(r.Health), "max_stamina": vital(r.Stamina), "max_mana": vital(r.Mana)}
	case *record.SkillTable:
		return peerObject{"skill_base_hash": peerTable(r.Skills, peerSkill)}
	case *record.XPTable:
		return peerObject{
			"attribute_xp_list": r.Attributes, "vital_xp_list": r.Vitals, "trained_skill_xp_list": r.Trained, "specialized_skill_xp_list": r.Specialised,
			"character_level_xp_list": r.Levels, "character_level_skill_credit_list": r.Credits,
		}
	case *record.SpellTable:
		return peerObject{"spells": peerTable(r.Spells, peerSpell), "spell_set": peerTable(r.Sets, func(s record.SpellSet) (any, any) {
			return s.ID, peerObject{"spell_set_tiers": peerTable(s.Tiers, func(t record.SpellTier) (any, any) { return t.Pieces, peerObject{"spells": t.Spells} })}
		})}
	case *record.ComponentTable:
		return peerObject{"spell_components": peerTable(r.Components, func(c record.Component) (any, any) {
			return c.ID, peerObject{"name": c.Name, "category": c.Category, "icon": c.Icon, "type": c.Type, "gesture": id.Record(c.Gesture), "time": c.Time, "text": c.Word, "cdm": c.BurnRate}
		})}
	case *record.EnumMapper:
		value, name := func(v record.EnumValue) (any, any) { return v.Key, v.Value }, func(n record.EnumName) (any, any) { return n.Key, n.Name }
		return peerObject{
			"client_enum_to_id": peerTable(r.Client.Values, value), "client_enum_to_name": peerTable(r.Client.Names, name),
			"server_enum_to_id": peerTable(r.Server.Values, value), "server_enum_to_name": peerTable(r.Server.Names, name),
		}
	case *record.PoseTable:
		return peerObject{
			"chat_pose_hash": peerTable(r.Poses, func(p record.ChatPose) (any, any) { return p.Typed, p.Motion }),
			"chat_emote_hash": peerTable(r.Emotes, func(e record.Emote) (any, any) {
				return e.Motion, peerObject{"my_emote": e.Own, "other_emote": e.Others}
			}),
		}
	case *record.ClothingTable:
		return peerClothing(r)
	case *record.CharGen:
		return peerObject{"heritage_groups": peerTable(r.Heritages, peerHeritage), "starter_areas": peerList(r.Towns, func(town record.Town) peerObject {
			return peerObject{"name": town.Name, "locations": peerList(town.Places, func(p record.StartPlace) peerObject {
				q := p.Frame.Rotation
				return peerObject{"obj_cell_id": p.Cell, "frame": peerObject{"origin": p.Frame.Origin, "orientation": []float32{q.W, q.X, q.Y, q.Z}}}
			})}
		})}
	}
	return nil
}

func peerFormula(f record.Formula) peerObject {
	return peerObject{"w": f.Constant, "x": f.FirstTimes, "y": f.SecondTimes, "z": f.Divisor, "attr1": f.First, "attr2": f.Second}
}

func peerSkill(s record.Skill) (key, value any) {
	return s.ID, peerObject{
		"description": s.Description, "name": s.Name, "icon_id": s.Icon, "trained_cost": s.TrainedCost, "specialized_cost": s.SpecialisedCost,
		"category": s.Category, "chargen_use": s.InCreation, "min_level": s.LeastTraining, "formula": peerFormula(s.Formula),
		"upper_bound": s.UpperBound, "lower_bound": s.LowerBound, "learn_mod": s.LearnRate,
	}
}

func peerSpell(s record.Spell) (key, value any) {
	formula, duration, lifetime := slices.DeleteFunc(slices.Clone(s.Components[:]), func(c uint32) bool { return c == 0 }), s.Duration, 0.0
	if s.Type == record.SpellPortalSummon {
		duration, lifetime = 0, s.Duration
	}
	return s.ID, peerObject{
		"name": s.Name, "desc": s.Description, "school": s.School, "icon": s.Icon, "category": s.Category, "bitfield": s.Flags, "base_mana": s.Mana,
		"base_range_constant": s.Range, "base_range_mod": s.RangePerSkill, "power": s.Power, "spell_economy_mod": s.Economy,
		"formula_version": s.FormulaVersion, "component_loss": s.ComponentLoss, "meta_spell_type": s.Type, "meta_spell_id": s.EffectID,
		"duration": duration, "degrade_modifier": s.DegradeRate, "degrade_limit": s.DegradeLimit, "portal_lifetime": lifetime,
		"formula": formula, "formula_slots": peerIf(!slices.Equal(formula, s.Components[:len(formula)]), s.Components),
		"caster_effect": s.CasterEffect, "target_effect": s.TargetEffect, "fizzle_effect": s.FizzleEffect, "recovery_interval": s.RecoveryInterval,
		"recovery_amount": s.RecoveryAmount, "display_order": s.DisplayOrder, "non_component_target_type": s.TargetType, "mana_mod": s.ManaPerTarget,
	}
}

func peerClothing(r *record.ClothingTable) peerObject {
	part := func(p record.ClothedPart) peerObject {
		return peerObject{"index": p.Part, "model_id": p.GfxObj, "clo_texture_effects": peerList(p.Textures, func(t record.TextureSwap) peerObject {
			return peerObject{"old_texture": t.Old, "new_texture": t.New}
		})}
	}
	dye := func(d record.Dye) peerObject {
		return peerObject{"palette_set": d.Shades, "ranges": peerList(d.Ranges, func(r record.ColourRange) peerObject {
			return peerObject{"offset": r.Offset, "num_colors": r.Length}
		})}
	}
	return peerObject{
		"clothing_base_effects": peerTable(r.Fits, func(f record.Fit) (any, any) {
			return f.Setup, peerObject{"clo_object_effects": peerList(f.Parts, part)}
		}),
		"clothing_sub_pal_effects": peerTable(r.Colours, func(c record.ClothingColour) (any, any) {
			return c.Template, peerObject{"icon": c.Icon, "clo_sub_palettes": peerList(c.Dyes, dye)}
		}),
	}
}

func peerHeritage(h record.Heritage) (key, value any) {
	return h.ID, peerObject{
		"name": h.Name, "icon_image": h.Icon, "setup_id": h.Setup, "environment_setup_id": h.Backdrop, "attribute_credits": h.AttributeCredits,
		"skill_credits": h.SkillCredits, "primary_start_areas": h.HomeTowns, "secondary_start_areas": h.OtherTowns, "genders": peerTable(h.Sexes, peerSex),
		"skills": peerList(h.SkillCosts, func(c record.SkillCost) peerObject {
			return peerObject{"skill_num": c.Skill, "normal_cost": c.Train, "primary_cost": c.Specialise}
		}),
		"templates": peerList(h.Templates, func(t record.Template) peerObject {
			return peerObject{
				"name": t.Name, "icon_image": t.Icon, "title": t.Title, "strength": t.Strength, "endurance": t.Endurance, "coordination": t.Coordination,
				"quickness": t.Quickness, "focus": t.Focus, "self": t.Self, "normal_skills_list": t.Trained, "primary_skills_list": t.Specialised,
			}
		}),
	}
}

func peerSex(s record.Sex) (key, value any) {
	strip := func(f record.FaceStrip) peerObject {
		return peerObject{"icon_image": f.Icon, "obj_desc": peerLook(f.Look)}
	}
	gear := func(g record.Garment) peerObject {
		return peerObject{"name": g.Name, "clothing_table": g.Table, "weenie_default": g.Class}
	}
	return s.ID, peerObject{
		"name": s.Name, "scale": s.Scale, "setup_id": s.Setup, "sound_table": s.SoundTable, "icon_image": s.Icon, "base_palette": s.Palette,
		"skin_pal_set": s.Skins, "physics_table": s.ScriptTable, "motion_table": s.MotionTable, "combat_table": s.CombatTable, "base_obj_desc": peerLook(s.Base),
		"hair_color_list": s.HairColours, "eye_color_list": s.EyeColours, "nose_strip_list": peerList(s.Noses, strip), "mouth_strip_list": peerList(s.Mouths, strip),
		"headgear_list": peerList(s.Headgear, gear), "shirt_list": peerList(s.Shirts, gear), "pants_list": peerList(s.Trousers, gear),
		"footwear_list": peerList(s.Footwear, gear), "clothing_colors_list": s.ClothingColours,
		"hair_style_list": peerList(s.HairStyles, func(h record.HairStyle) peerObject {
			return peerObject{"icon_image": h.Icon, "bald": h.Bald, "alternate_setup": h.Setup, "obj_desc": peerLook(h.Look)}
		}),
		"eye_strip_list": peerList(s.Eyes, func(e record.Eyes) peerObject {
			return peerObject{"icon_image": e.Icon, "icon_image_bald": e.BaldIcon, "obj_desc": peerLook(e.Look), "obj_desc_bald": peerLook(e.BaldLook)}
		}),
	}
}

func peerLook(d record.ObjDesc) peerObject {
	return peerObject{
		"palette_id": peerIf(d.Palette != 0, d.Palette),
		"sub_palettes": peerList(d.Ranges, func(r record.PaletteRange) peerObject {
			return peerObject{"sub_id": r.Palette, "offset": 8 * int(r.Offset), "num_colors": 8 * (int(r.Length-1) + 1)}
		}),
		"texture_changes": peerList(d.Textures, func(t record.TextureChange) peerObject {
			return peerObject{"part_index": t.Part, "old_texture": t.Old, "new_texture": t.New}
		}),
		"anim_part_changes": peerList(d.Parts, func(p record.PartChange) peerObject { return peerObject{"part_index": p.Part, "part_id": p.GfxObj} }),
	}
}
