package opengl

// go-gl takes an offset into a buffer as a Go pointer, and the runtime stops the program
// if it finds so small a pointer on a stack. These calls take it as a number.

/*
#include <stdint.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef void (GL_CALL *DrawElements)(unsigned mode, int count, unsigned type, const void *offset, int instances, int base);

// The plain and the compressed call differ only in what the last two numbers mean.
typedef void (GL_CALL *SubImage)(unsigned target, int level, int x, int y, int z, int width, int height, int depth,
	unsigned format, unsigned typeOrSize, const void *offset);

static void drawElements(void *function, unsigned mode, int count, unsigned type, uintptr_t offset, int instances, int base) {
	((DrawElements)function)(mode, count, type, (const void *)offset, instances, base);
}

static void subImage(void *function, unsigned target, int level, int y, int z, int width, int height, int depth,
	unsigned format, unsigned typeOrSize, uintptr_t offset) {
	((SubImage)function)(target, level, 0, y, z, width, height, depth, format, typeOrSize, (const void *)offset);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/content/texture"
	"acdream/render/draw"
	"acdream/render/upload"
)

// byOffset is GL's functions.
type byOffset struct{ drawElements, subImage, compressedSubImage unsafe.Pointer }

func findByOffset(procAddress func(string) unsafe.Pointer) byOffset {
	return byOffset{procAddress("glDrawElementsInstancedBaseVertex"), procAddress("glTexSubImage3D"), procAddress("glCompressedTexSubImage3D")}
}

func (f *byOffset) draw(c *draw.Call) {
	C.drawElements(f.drawElements, gl.TRIANGLES, C.int(c.Count), gl.UNSIGNED_INT, C.uintptr_t(c.First)*4, C.int(c.Instances), C.int(c.Mesh.FirstVertex))
}

// copyStrip copies from the bound unpack buffer to the bound array, which has a shape.
func (f *byOffset) copyStrip(s *upload.Strip, shape upload.Shape) {
	function, format, typeOrSize := f.subImage, uint32(gl.RGBA), gl.UNSIGNED_BYTE
	if shape.Format != texture.RGBA8 {
		function, format, typeOrSize = f.compressedSubImage, formats[shape.Format], s.Bytes
	}
	width, _ := shape.LevelSize(s.Level)
	C.subImage(function, gl.TEXTURE_2D_ARRAY, C.int(s.Level), C.int(s.Row), C.int(s.Layer), C.int(width), C.int(s.Rows), C.int(s.Layers),
		C.unsigned(format), C.unsigned(typeOrSize), C.uintptr_t(s.From))
}
