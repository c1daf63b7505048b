// Flat triangles over the world.

BETWEEN vec2 uv;
BETWEEN vec4 color;
flat BETWEEN uint source;

#ifdef VERTEX
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 vertexColor;
layout(location = 2) in uint vertexSource;

void main() {
	uv = corner.zw;
	color = vertexColor / 255.0;
	source = vertexSource;
	gl_Position = vec4((corner.xy / pixels * 2.0 - 1.0) * vec2(1, -1), 0.5, 1.0);
}
#else
uniform sampler2D image, map, icons; // premultiplied
out vec4 result;

void main() {
	result = vec4(color.rgb * color.a, color.a);
	if (source == 1u) result *= textureLod(image, uv / vec2(textureSize(image, 0)), 0.0);
	if (source == 2u) result *= textureLod(map, uv / vec2(textureSize(map, 0)), 0.0);
	if (source == 3u) result *= textureLod(icons, uv / vec2(textureSize(icons, 0)), 0.0);
}
#endif
