//go:build cgo

package window

/*
#cgo LDFLAGS: -ldl
#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdlib.h>

// libEGL is loaded when it is first wanted, so that the program starts without it.
static PFNEGLGETPROCADDRESSPROC lookup;

#define EGL(TYPE, name) ((PFNEGL##TYPE##PROC)lookup("egl" #name))

static int loadEGL(void) {
	if (!lookup) {
		void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
		if (library) lookup = (PFNEGLGETPROCADDRESSPROC)dlsym(library, "eglGetProcAddress");
	}
	return lookup && lookup("eglGetPlatformDisplayEXT") && lookup("eglCreateContext");
}

static void *procAddress(const char *name) { return (void *)lookup(name); }

typedef struct { EGLDisplay display; EGLContext context; } Context;

static EGLint makeCurrent(Context *c, EGLenum platform, void *native) {
	static const EGLint wanted[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
	c->display = EGL(GETPLATFORMDISPLAYEXT, GetPlatformDisplayEXT)(platform, native, NULL);
	if (!c->display) return EGL_BAD_DISPLAY;
	if (EGL(INITIALIZE, Initialize)(c->display, NULL, NULL) && EGL(BINDAPI, BindAPI)(EGL_OPENGL_API)) {
		c->context = EGL(CREATECONTEXT, CreateContext)(c->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
	}
	if (c->context && EGL(MAKECURRENT, MakeCurrent)(c->display, EGL_NO_SURFACE, EGL_NO_SURFACE, c->context)) return 0;
	EGLint error = EGL(GETERROR, GetError)();
	if (c->context) EGL(DESTROYCONTEXT, DestroyContext)(c->display, c->context);
	c->context = NULL;
	return error;
}

// openContext tries the first device, which is how NVIDIA's driver draws with no
// display, and then Mesa's surfaceless platform.
static EGLint openContext(Context *c) {
	PFNEGLQUERYDEVICESEXTPROC query = EGL(QUERYDEVICESEXT, QueryDevicesEXT);
	EGLDeviceEXT device;
	EGLint count = 0;
	if (query && query(1, &device, &count) && count > 0 && !makeCurrent(c, EGL_PLATFORM_DEVICE_EXT, device)) return 0;
	return makeCurrent(c, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY);
}

// The display stays initialised: all contexts in the process share it.
static void closeContext(Context *c) {
	EGL(MAKECURRENT, MakeCurrent)(c->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	EGL(DESTROYCONTEXT, DestroyContext)(c->display, c->context);
	EGL(RELEASETHREAD, ReleaseThread)();
}
*/
import "C"

import (
	"fmt"
	"unsafe"
)

func openEGL() (*Offscreen, error) {
	const advice = "on Debian and Ubuntu, install libegl1 and libgl1-mesa-dri"
	if C.loadEGL() == 0 {
		return nil, fmt.Errorf("%w: libEGL.so.1 cannot be loaded; %s", ErrUnavailable, advice)
	}
	var context C.Context
	if code := C.openContext(&context); code != 0 {
		return nil, fmt.Errorf("%w: EGL gives no OpenGL 4.1 context (error 0x%X); %s", ErrUnavailable, int(code), advice)
	}
	return &Offscreen{
		procAddress: func(name string) unsafe.Pointer {
			text := C.CString(name)
			defer C.free(unsafe.Pointer(text))
			return C.procAddress(text)
		},
		release: func() { C.closeContext(&context) },
	}, nil
}
