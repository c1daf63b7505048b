// Portals, which are drawn only into the stencil and the depth.

#ifdef VERTEX
layout(location = 0) in vec3 position;

void main() { gl_Position = viewProjection * vec4(position, 1.0); }
#else
void main() {}
#endif
