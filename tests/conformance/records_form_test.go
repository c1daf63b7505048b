package conformance

import (
	"acdream/content/dat"
	"acdream/content/geom"
	"acdream/content/record"
)

func peerIteration(set dat.Iteration) peerObject {
	return peerObject{"current_iteration": set.Count, "iterations": peerTable(set.Runs, func(r dat.Run) (any, any) { return r.First, -r.Length })}
}

func peerForm(decoded record.Record) peerObject {
	type o = peerObject
	static := func(s record.Static) o { return o{"id": s.Model, "frame": s.Frame} }
	switch r := decoded.(type) {
	case *record.LandBlock:
		return o{"has_objects": r.HasInfo, "terrain": r.Terrain, "height": r.Heights}
	case *record.LandBlockInfo:
		return o{"num_cells": r.NumCells, "objects": peerList(r.Statics, static),
			"restriction_table": peerTable(r.Restrictions, func(x record.Restriction) (any, any) { return x.Cell, x.Object }),
			"buildings": peerList(r.Buildings, func(b record.Building) o {
				return o{"model_id": b.Model, "frame": b.Frame, "num_leaves": b.Leaves, "portals": peerList(b.Portals, func(p record.BuildingPortal) o {
					return o{"flags": p.Flags, "other_cell_id": p.OtherCell, "other_portal_id": p.OtherPortal, "stab_list": p.VisibleCells}
				})}
			})}
	case *record.EnvCell:
		return o{"flags": peerBit(1, r.SeenOutside) | peerBit(2, r.Statics != nil) | peerBit(8, r.Restriction != 0),
			"surfaces": r.Surfaces, "environment_id": r.Environment, "cell_structure": r.Room, "position": r.Frame,
			"visible_cells": r.VisibleCells, "static_objects": peerList(r.Statics, static), "restriction_obj": peerIf(r.Restriction != 0, r.Restriction),
			"cell_portals": peerList(r.Portals, func(p record.CellPortal) o {
				return o{"flags": p.Flags, "polygon_id": p.Polygon, "other_cell_id": p.OtherCell, "other_portal_id": p.OtherPortal}
			})}
	case *record.GfxObj:
		form := peerShape(r.Shape)
		form["flags"] = peerBit(1, r.PhysicsBSP != nil) | peerBit(2, r.DrawingBSP != nil) | peerBit(8, r.Degrade != 0)
		form["surfaces"], form["sort_center"], form["did_degrade"] = r.Surfaces, r.SortCenter, peerIf(r.Degrade != 0, r.Degrade)
		return form
	case *record.Environment:
		return o{"cells": peerTable(r.Rooms, func(room record.Room) (any, any) {
			form := peerShape(room.Shape)
			form["portals"], form["cell_bsp"] = room.Portals, peerTree(room.CellBSP, "cell", nil)
			return room.Key, form
		})}
	case *record.Setup:
		return peerSetup(r)
	case *record.Animation:
		return o{"flags": peerBit(1, r.Moves != nil) | peerBit(2, r.HasHooks), "num_parts": r.Parts, "pos_frames": r.Moves, "part_frames": peerList(r.Frames, peerPose)}
	case *record.Palette:
		return o{"colors": r.Colors}
	case *record.PaletteSet:
		return o{"palettes": r.Palettes}
	case *record.SurfaceTexture:
		return o{"type": 2, "data_category": r.Category, "textures": r.Images}
	case *record.RenderSurface:
		return o{"data_category": r.Category, "width": r.Width, "height": r.Height, "format": r.Format,
			"source_data": o{"size": len(r.Data), "sha256": sha256Hex(r.Data)}, "default_palette_id": peerIf(r.Format.Indexed(), r.Palette)}
	case *record.Surface:
		return o{"type": r.Flags, "orig_texture_id": peerIf(r.Textured(), r.Texture), "orig_palette_id": peerIf(r.Textured(), r.Palette),
			"color_value": peerIf(!r.Textured(), r.Color), "translucency": r.Translucency, "luminosity": r.Luminosity, "diffuse": r.Diffuse}
	case *record.MotionTable:
		return o{"default_style": r.DefaultStyle, "cycles": peerMotions(r.Cycles), "modifiers": peerMotions(r.Modifiers),
			"style_defaults": peerTable(r.StyleDefaults, func(d record.StyleDefault) (any, any) { return d.Style, d.Command }),
			"links":          peerTable(r.Links, func(g record.LinkGroup) (any, any) { return g.From, peerMotions(g.To) })}
	case *record.DegradeInfo:
		return o{"degrades": peerList(r.Levels, func(l record.DegradeLevel) o {
			return o{"id": l.GfxObj, "degrade_mode": l.Facing, "min_dist": l.Min, "ideal_dist": l.Ideal, "max_dist": l.Max}
		})}
	case *record.Scene:
		return o{"objects": peerList(r.Objects, func(s record.SceneObject) o {
			return o{"object_id": s.Model, "base_loc": s.Frame, "frequency": s.Frequency, "displace_x": s.DisplaceX, "displace_y": s.DisplaceY,
				"min_scale": s.MinScale, "max_scale": s.MaxScale, "max_rotation": s.MaxRotation, "min_slope": s.MinSlope, "max_slope": s.MaxSlope,
				"align": s.Align, "orient": s.Orient, "weenie_obj": s.ServerObject}
		})}
	case *record.Region:
		return peerRegion(r)
	case *record.ParticleEmitter:
		return o{"emitter_type": r.Trigger, "particle_type": r.Motion, "gfx_obj_id": r.GfxObj, "hw_gfx_obj_id": r.HardwareGfxObj, "birthrate": r.Interval,
			"max_particles": r.MaxParticles, "initial_particles": r.InitialParticles, "total_particles": r.TotalParticles, "total_seconds": r.TotalSeconds,
			"lifespan": r.Lifespan, "lifespan_rand": r.LifespanRand, "offset_dir": r.Offset.Vector, "min_offset": r.Offset.Min, "max_offset": r.Offset.Max,
			"a": r.A.Vector, "min_a": r.A.Min, "max_a": r.A.Max, "b": r.B.Vector, "min_b": r.B.Min, "max_b": r.B.Max,
			"c": r.C.Vector, "min_c": r.C.Min, "max_c": r.C.Max, "start_scale": r.StartScale, "final_scale": r.FinalScale, "scale_rand": r.ScaleRand,
			"start_trans": r.StartTranslucency, "final_trans": r.FinalTranslucency, "trans_rand": r.TranslucencyRand, "is_parent_local": r.FollowsParent}
	case *record.PhysicsScript:
		return o{"script_data": peerList(r.Steps, func(s record.ScriptStep) o { return o{"start_time": s.Time, "hook": peerHook(s.Hook)} })}
	case *record.PhysicsScriptTable:
		return o{"script_table": peerTable(r.Events, func(e record.ScriptEvent) (any, any) {
			return e.Event, o{"scripts": peerList(e.Choices, func(c record.ScriptChoice) o { return o{"mod": c.UpTo, "script_id": c.Script} })}
		})}
	}
	return nil
}

// peerShape turns indices back into the keys that the file had.
func peerShape(s record.Shape) peerObject {
	type o = peerObject
	polygon := func(p record.Polygon) (any, any) {
		return p.Key, o{"stippling": p.Mode, "sides_type": p.Sides, "pos_surface": p.FrontSurface, "pos_uv_indices": p.FrontUVs,
			"neg_surface": peerIf(p.Sides != record.TwoSided, p.BackSurface), "neg_uv_indices": peerIf(p.Sides != record.TwoSided, p.BackUVs),
			"vertex_ids": peerList(p.Vertices, func(i uint16) uint16 { return s.Vertices[i].Key })}
	}
	return o{
		"vertex_array": o{"vertex_type": 1, "vertices": peerTable(s.Vertices, func(v record.Vertex) (any, any) {
			return v.Key, o{"origin": v.Position, "normal": v.Normal, "uvs": v.UVs}
		})},
		"polygons": peerTable(s.Polygons, polygon), "drawing_bsp": peerTree(s.DrawingBSP, "drawing", s.Polygons),
		"physics_polygons": peerTable(s.PhysicsPolygons, polygon), "physics_bsp": peerTree(s.PhysicsBSP, "physics", s.PhysicsPolygons),
	}
}

func peerTree(tree record.BSP, sort string, polygons []record.Polygon) any {
	var form func(i int32, present bool) any
	form = func(i int32, present bool) any {
		if !present {
			return nil
		}
		n := tree[i]
		return peerObject{"type": n.Tag, "pos_node": form(n.Pos, n.Pos != record.NoChild), "neg_node": form(n.Neg, n.Neg != record.NoChild),
			"splitting_plane": peerIf(!n.IsLeaf(), n.Plane), "leaf_index": peerIf(n.IsLeaf(), n.Leaf),
			"solid":           peerIf(n.IsLeaf() && sort == "physics", n.Solid),
			"bounding_sphere": peerIf(sort == "physics" || sort == "drawing" && !n.IsLeaf(), n.Sphere),
			"polygons":        peerList(n.Polygons, func(i uint16) uint16 { return polygons[i].Key }),
			"portals": peerList(n.Portals, func(p record.BSPPortal) peerObject {
				return peerObject{"polygon_id": p.Polygon, "portal_index": p.Portal}
			})}
	}
	return form(0, len(tree) > 0)
}

func peerSetup(s *record.Setup) peerObject {
	type o = peerObject
	attachment := func(a record.Attachment) (any, any) { return a.Key, o{"part_id": a.Part, "frame": a.Frame} }
	return o{"flags": peerBit(1, s.Parents != nil) | peerBit(2, s.Scales != nil) | peerBit(4, s.FreeHeading) | peerBit(8, s.HasPhysicsBSP),
		"parts": s.Parts, "parent_index": peerList(s.Parents, func(p int32) uint32 { return uint32(p) }), "default_scale": s.Scales,
		"holding_locations": peerTable(s.Holds, attachment), "connection_points": peerTable(s.Connections, attachment),
		"placement_frames": peerTable(s.Placements, func(p record.Placement) (any, any) { return p.Key, peerPose(p.Pose) }),
		"cyl_spheres":      peerList(s.Cylinders, func(c record.Cylinder) o { return o{"origin": c.Base, "radius": c.Radius, "height": c.Height} }),
		"lights": peerTable(s.Lights, func(l record.Light) (any, any) {
			return l.Key, o{"view_space_location": l.Frame, "color": l.Color, "intensity": l.Intensity, "falloff": l.Falloff, "cone_angle": l.ConeAngle}
		}),
		"spheres": s.Spheres, "height": s.Height, "radius": s.Radius, "step_up_height": s.StepUp, "step_down_height": s.StepDown,
		"sorting_sphere": s.SortingSphere, "selection_sphere": s.SelectionSphere, "default_animation": s.Animation, "default_script": s.Script,
		"default_motion_table": s.MotionTable, "default_sound_table": s.SoundTable, "default_script_table": s.ScriptTable}
}

func peerPose(p record.Pose) peerObject {
	return peerObject{"frames": p.Parts, "hooks": peerList(p.Hooks, peerHook)}
}

func peerHook(h record.Hook) peerObject {
	type o = peerObject
	form := o{}
	switch e := h.Effect.(type) {
	case record.Sound:
		form = o{"id": e.Wave}
	case record.TableSound:
		form = o{"sound_type": e.Type}
	case record.TweakedSound:
		// The peers have these two names the wrong way round. In retail files the
		// second float reaches 3, so it is not the probability.
		form = o{"sound_id": e.Wave, "priority": e.Probability, "probability": e.Priority, "volume": e.Volume}
	case record.AttackCone:
		form = o{"attack_cone": o{"part_index": e.Part, "left_x": e.LeftX, "left_y": e.LeftY, "right_x": e.RightX, "right_y": e.RightY, "radius": e.Radius, "height": e.Height}}
	case record.ReplacePart:
		form = o{"part_index": e.Part, "gfx_id": e.GfxObj}
	case record.Switch:
		form[map[record.HookType]string{record.HookEthereal: "ethereal", record.HookNoDraw: "no_draw", record.HookSetLight: "lights_on"}[h.Type]] = e.On
	case record.Ramp:
		form = o{"start": e.Start, "end": e.End, "time": e.Time}
	case record.PartRamp:
		form = o{"part_index": e.Part, "start": e.Start, "end": e.End, "time": e.Time}
	case record.Rescale:
		form = o{"end": e.End, "time": e.Time}
	case record.CreateEmitter:
		form = o{"emitter_info_id": e.Emitter, "part_index": uint32(e.Part), "offset": e.Offset, "emitter_id": e.Number}
	case record.EmitterRef:
		form = o{"emitter_id": e.Number}
	case record.PartRef:
		form = o{"part_index": e.Part}
	case record.CallScript:
		form = o{"pes": e.Script, "pause": e.Pause}
	case record.Spin:
		form = o{"axis": e.Omega}
	case record.Scroll:
		form = o{"u_speed": e.U, "v_speed": e.V}
	case record.PartScroll:
		form = o{"part_index": e.Part, "u_speed": e.U, "v_speed": e.V}
	}
	form["hook_type"], form["direction"] = h.Type, h.Direction
	return form
}

func peerMotions(motions []record.Motion) peerObject {
	return peerTable(motions, func(m record.Motion) (any, any) {
		moves, turns := m.Velocity != geom.Vec3{}, m.Omega != geom.Vec3{}
		return m.Key, peerObject{"flags": peerBit(1, moves) | peerBit(2, turns), "bitfield": m.Flags,
			"velocity": peerIf(moves, m.Velocity), "omega": peerIf(turns, m.Omega),
			"anims": peerList(m.Clips, func(c record.Clip) peerObject {
				return peerObject{"anim_id": c.Animation, "low_frame": c.LowFrame, "high_frame": c.HighFrame, "framerate": c.FrameRate}
			})}
	})
}

func peerRegion(r *record.Region) peerObject {
	type o = peerObject
	grid, calendar, misc := r.Grid, r.Calendar, r.Misc
	masks := func(maps []record.AlphaMap, code string) []o {
		return peerList(maps, func(m record.AlphaMap) o { return o{code: m.Code, "texture_id": m.Texture} })
	}
	return o{"region_number": r.Number, "version": 3, "region_name": r.Name, "parts_mask": 0x21F,
		"land_defs": o{"num_block_length": grid.BlocksX, "num_block_width": grid.BlocksY, "square_length": grid.CellSide, "l_block_length": grid.CellsPerBlock,
			"vertex_per_cell": grid.PostsPerCell, "max_obj_height": grid.MaxObjectHeight, "sky_height": grid.SkyHeight, "road_width": grid.RoadWidth, "land_height_table": r.Heights},
		"game_time": o{"zero_time_of_year": calendar.ZeroTime, "zero_year": calendar.ZeroYear, "day_length": calendar.DayLength,
			"days_per_year": calendar.DaysPerYear, "year_spec": calendar.YearSuffix, "days_of_week": calendar.Weekdays,
			"times_of_day": peerList(calendar.Hours, func(h record.Hour) o { return o{"start": h.Begin, "is_night": h.Night, "name": h.Name} }),
			"seasons":      peerList(calendar.Seasons, func(s record.Season) o { return o{"start": s.FirstDay, "name": s.Name} })},
		"sky_info": o{"tick_size": r.Sky.Tick, "light_tick_size": r.Sky.LightTick, "day_groups": peerList(r.Sky.Days, peerDay)},
		"sound_info": o{"stb_desc": peerList(r.Sounds, func(table record.AmbientTable) o {
			return o{"stb_id": table.SoundTable, "ambient_sounds": peerList(table.Sounds, func(s record.AmbientSound) o {
				return o{"s_type": s.Type, "volume": s.Volume, "base_chance": s.Chance, "min_rate": s.MinRate, "max_rate": s.MaxRate}
			})}
		})},
		"scene_info": o{"scene_types": peerList(r.SceneTypes, func(s record.SceneType) o { return o{"stb_index": uint32(s.Sounds), "scenes": s.Scenes} })},
		"terrain_info": o{
			"terrain_types": peerList(r.TerrainTypes, func(t record.TerrainType) o {
				return o{"terrain_name": t.Name, "terrain_color": t.Color, "scene_types": t.SceneTypes}
			}),
			"land_surfaces": o{"type": 0, "tex_merge": o{"base_tex_size": r.Textures.BaseSize, "road_maps": masks(r.Textures.RoadMaps, "r_code"),
				"corner_terrain_maps": masks(r.Textures.CornerMaps, "t_code"), "side_terrain_maps": masks(r.Textures.SideMaps, "t_code"),
				"terrain_desc": peerList(r.Textures.Terrains, func(t record.TerrainTexture) o {
					return o{"terrain_type": t.Type, "terrain_tex": o{"texture_id": t.Texture, "tex_tiling": t.Tiling,
						"max_vert_bright": t.MaxBrightness, "min_vert_bright": t.MinBrightness, "max_vert_saturate": t.MaxSaturation, "min_vert_saturate": t.MinSaturation,
						"max_vert_hue": t.MaxHue, "min_vert_hue": t.MinHue, "detail_tex_tiling": t.DetailTiling, "detail_texture_id": t.DetailTexture}}
				})}}},
		"region_misc": o{"version": misc.Version, "game_map_id": misc.Map, "autotest_map_id": misc.TestMap, "autotest_map_size": misc.TestMapSize,
			"clear_cell_id": misc.ClearCell, "clear_monster_id": misc.ClearMonster}}
}

func peerDay(d record.Day) peerObject {
	type o = peerObject
	return o{"chance_of_occur": d.Chance, "day_name": d.Name,
		"sky_objects": peerList(d.Objects, func(s record.SkyObject) o {
			return o{"begin_time": s.Begin, "end_time": s.End, "begin_angle": s.BeginAngle, "end_angle": s.EndAngle, "tex_velocity_x": s.ScrollU,
				"tex_velocity_y": s.ScrollV, "default_gfx_object_id": s.Model, "default_pes_object_id": s.Script, "properties": s.Properties}
		}),
		"sky_time": peerList(d.Times, func(t record.SkyTime) o {
			return o{"begin": t.Begin, "dir_bright": t.SunBrightness, "dir_heading": t.SunHeading, "dir_pitch": t.SunPitch, "dir_color": t.SunColor,
				"amb_bright": t.AmbientBrightness, "amb_color": t.AmbientColor, "min_world_fog": t.FogNear, "max_world_fog": t.FogFar,
				"world_fog_color": t.FogColor, "world_fog": t.FogMode,
				"sky_obj_replace": peerList(t.Replacements, func(r record.SkyReplacement) o {
					return o{"object_index": r.Object, "gfx_obj_id": r.Model, "rotate": r.Rotate, "transparent": r.Transparency, "luminosity": r.Luminosity, "max_bright": r.MaxBrightness}
				})}
		})}
}
