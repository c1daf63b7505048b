package opengl

/*
#include <stdint.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef void (GL_CALL *DrawElementsInstanced)(unsigned mode, int count, unsigned type, const void *offset, int instances);

static void drawElements(void *function, unsigned mode, int count, unsigned type, uintptr_t offset, int instances) {
	((DrawElementsInstanced)function)(mode, count, type, (const void *)offset, instances);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"acdream/render/draw"
)

// drawElements calls glDrawElementsInstanced, which function points to. The
// binding in go-gl takes the offset of the first index as a Go pointer, and the
// runtime stops the program if it finds so small a pointer on a stack.
func drawElements(function unsafe.Pointer, c *draw.Call) {
	C.drawElements(function, gl.TRIANGLES, C.int(c.Count), gl.UNSIGNED_INT, C.uintptr_t(c.First)*4, C.int(c.Instances))
}
