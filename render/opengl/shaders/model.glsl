// Meshes. One of OPAQUE, CUT_OUT, BLENDED, OVERHEAD, WEATHER and CASTER is defined.

#if defined(OVERHEAD) || defined(WEATHER)
#define OF_THE_SKY
#endif

// colour; luminosity, diffuse and texture scroll; then the least alpha of a texel (-1 for inverse alpha),
// the alpha below which it is left out, how much it hides what is behind, and
// whether its clear texels are black; then the texture's layer.
uniform vec4 material[4];

BETWEEN vec2 uv;
BETWEEN vec3 position, normal, daylight, direct;
BETWEEN vec4 haze;
flat BETWEEN vec3 manner; // opacity, the strength of the light that the viewer carries, and whether there is fog
flat BETWEEN vec2 gleam;  // luminosity and diffuse
flat BETWEEN uint lampBits;
flat BETWEEN float layer;

#ifdef VERTEX
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUV;
layout(location = 3) in vec4 first;
layout(location = 4) in vec4 second;
layout(location = 5) in vec4 third;
layout(location = 6) in uvec3 extra; // opacity, setting, lamps
layout(location = 7) in vec3 hooked; // luminosity, dimness, layer

void main() {
	mat3 axes = mat3(first.xyz, vec3(first.w, second.xy), vec3(second.zw, third.x));
	vec3 stretch = vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]));
	position = axes * vertexPosition + third.yzw;
	normal = axes * (vertexNormal / (stretch + 1e-12));
	normal *= inversesqrt(dot(normal, normal) + 1e-12);
	uv = vertexUV + material[1].zw;
	layer = material[3].x + hooked.z;
#ifdef CASTER
	gl_Position = vec4(mix(vec3(-1.0, -1.0, lowestZ), vec3(1.0), vec4(position, 1.0) * shadowAxes), 1.0);
#else
	gl_Position = viewProjection * vec4(position, 1.0);
#endif

	gleam = vec2(max(material[1].x, hooked.x), material[1].y * (1.0 - hooked.y));
	direct = sunlight * (extra.y == 0u ? 0.85 * max(dot(normal, sun), 0.0) * gleam.y : 0.0);
	manner = vec3(uintBitsToFloat(extra.x), 0.0, 1.0);
	lampBits = extra.z;
	haze = hazeAt(position);
#ifdef OF_THE_SKY
	daylight = ambient + direct;
#else
	float side = 0.92 + dot(normal, vec3(0.05, -0.09, 0.08)); // keeps the walls of an unlit room apart
	if (extra.y == 0u) {
		daylight = (ambient + 0.14 * sunlight) * (0.92 + 0.12 * normal.z);
	} else if (extra.y == 1u) {
		daylight = max(0.8 * ambient + 0.25 * sunlight, vec3(0.22)) * side;
		manner.y = 0.3;
	} else {
		daylight = vec3(gloom * side);
		manner.yz = vec2(0.8, 0.0);
	}
#endif
	daylight += gleam.x;
}
#elif defined(CASTER)
uniform sampler2DArray image;

void main() {
	if (texture(image, vec3(uv, layer)).a < material[2].y) discard;
}
#else
uniform sampler2DArray image;
out vec4 result;

void main() {
	vec4 texel = texture(image, vec3(uv, layer));
#ifndef OPAQUE
	// Filtering has mixed in as much black as it took away alpha.
	if (material[2].w > 0.0) texel.rgb = min(texel.rgb / max(texel.a, 0.004), 1.0);
#endif
#ifdef OF_THE_SKY
	vec3 color = texel.rgb * material[0].rgb * min(daylight, 1.0);
#ifdef OVERHEAD
	float shown = smoothstep(0.0, 0.09, normalize(position).z) * (1.0 - overcast);
#else
	float shown = 1.0;
#endif
#else
	vec3 n = normal * inversesqrt(dot(normal, normal) + 1e-12);
	float d = length(position) + 1e-4;
	float carried = manner.y * (0.35 + 0.65 * max(-dot(n, position) / d, 0.0)) * 4.0 / (4.0 + d);
	vec3 light = daylight + direct * sunshine(position, n);
	// Lamps add less where it is already bright, so that pale walls keep their texture.
	light += (lamplight(position, n, lampBits) + carried) * gleam.y * max(1.0 - 0.9 * light, 0.0);
	vec3 color = texel.rgb * material[0].rgb * min(light, 1.15 - 0.15 * gleam.x);
	float fog = fogShare(haze.a, d) * manner.z;
	color = mix(color, haze.rgb, fog * material[2].z);
	float shown = 1.0 - fog * (1.0 - material[2].z);
#endif

#if defined(OPAQUE)
	result = vec4(color, 1.0);
#elif defined(CUT_OUT)
	// Mipmaps thin leaves out, so the cut is eased from 20 m on. With several
	// samples, alpha becomes coverage and smooths the edge.
	float cut = mix(material[2].y, 0.3, clamp((d - 20.0) / 60.0, 0.0, 1.0));
	result = vec4(color, clamp((texel.a - cut) / max(fwidth(texel.a), 1e-4) + 0.5, 0.0, 1.0));
	if (texel.a < cut) discard; // last of all: GL leaves derivatives undefined after it
#else
	float alpha = max(texel.a, material[2].x) * step(material[2].y, texel.a) * material[0].a;
	alpha = (material[2].x < 0.0 ? 1.0 - alpha : alpha) * manner.x * shown;
	result = vec4(color * alpha, alpha * material[2].z);
#endif
}
#endif
