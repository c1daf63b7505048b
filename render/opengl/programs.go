//go:build cgo

package opengl

import (
	"embed"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

//go:embed shaders
var shaders embed.FS

// Texture units. Shaders name the first "image", and the second "masks" or "map".
const (
	firstUnit = iota
	secondUnit
	shadowUnit
	detailUnit
)

// program is a linked shader, with the places of the uniforms that it may have.
type program struct {
	object
	material, grounds, detailUse, lampBits, source int32
}

type programs struct {
	opaque, cutOut, blended, overhead, weather, caster program
	terrain, opening, overlay                          program
	sky, portalSpace, copier, stacker                  program
}

// source says which variant of which shader file a program is made from.
type source struct {
	program       *program
	file, variant string
}

func (ps *programs) sources() []source {
	return []source{
		{&ps.opaque, "model", "OPAQUE"}, {&ps.cutOut, "model", "CUT_OUT"},
		{&ps.blended, "model", "BLENDED"}, {&ps.overhead, "model", "OVERHEAD"}, {&ps.weather, "model", "WEATHER"}, {&ps.caster, "model", "CASTER"},
		{&ps.terrain, "terrain", "TERRAIN"}, {&ps.opening, "opening", "OPENING"}, {&ps.overlay, "overlay", "OVERLAY"},
		{&ps.sky, "screen", "SKY"}, {&ps.portalSpace, "screen", "PORTAL_SPACE"}, {&ps.copier, "screen", "COPY"}, {&ps.stacker, "screen", "STACK"},
	}
}

func (ps *programs) release(p *pool) {
	gl.UseProgram(0)
	for _, each := range ps.sources() {
		p.release(&each.program.object)
	}
}

func (ps *programs) link(p *pool, shadows bool) error {
	for _, each := range ps.sources() {
		defines := "#define " + each.variant
		if shadows {
			defines += "\n#define SHADOWS"
		}
		if err := each.program.link(p, each.file, defines); err != nil {
			return fmt.Errorf("the graphics driver refuses the shader %s (%s): %w", each.file, each.variant, err)
		}
	}
	return nil
}

// link builds a program from one file that holds both stages. In it, BETWEEN
// declares what the vertex stage hands to the fragment stage.
func (pr *program) link(p *pool, file, variant string) error {
	common, errCommon := shaders.ReadFile("shaders/common.glsl")
	body, errBody := shaders.ReadFile("shaders/" + file + ".glsl")
	if err := errors.Join(errCommon, errBody); err != nil {
		return err
	}
	pr.object = p.create(programKind)
	for stage, defines := range map[uint32]string{
		gl.VERTEX_SHADER:   "#define VERTEX\n#define BETWEEN out",
		gl.FRAGMENT_SHADER: "#define BETWEEN in",
	} {
		source, free := gl.Strs(fmt.Sprintf("#version 410 core\n%s\n%s\n%s\n#line 1 1\n%s\x00", variant, defines, common, body))
		shader := gl.CreateShader(stage)
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(pr.name, shader)
		gl.DeleteShader(shader) // it lasts as long as the program
		if err := status(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); err != nil {
			return err
		}
	}
	gl.LinkProgram(pr.name)
	if err := status(pr.name, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); err != nil {
		return err
	}

	if block := gl.GetUniformBlockIndex(pr.name, gl.Str("Globals\x00")); block != gl.INVALID_INDEX {
		gl.UniformBlockBinding(pr.name, block, 0)
	}
	find := func(name string) int32 { return gl.GetUniformLocation(pr.name, gl.Str(name+"\x00")) }
	gl.UseProgram(pr.name)
	gl.Uniform1i(find("masks"), secondUnit)
	gl.Uniform1i(find("map"), secondUnit)
	gl.Uniform1i(find("shadowMap"), shadowUnit)
	gl.Uniform1i(find("detail"), detailUnit)
	gl.Uniform1i(find("icons"), detailUnit)
	turns := maskTurns()
	gl.UniformMatrix3x2fv(find("turns"), 4, false, &turns[0][0])
	pr.material, pr.grounds, pr.detailUse = find("material"), find("grounds"), find("detailUse")
	pr.lampBits, pr.source = find("lampBits"), find("source")
	return nil
}

func status(name, step uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	if get(name, step, &ok); ok == gl.TRUE {
		return nil
	}
	log := make([]byte, 4096)
	getLog(name, int32(len(log)), &length, &log[0])
	return errors.New(strings.TrimSpace(string(log[:length])))
}
