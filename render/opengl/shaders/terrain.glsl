// The ground: a base texture and up to five more, each through a mask.

BETWEEN vec2 uv;
BETWEEN vec3 position, normal;
BETWEEN float tone;
BETWEEN vec4 haze;
flat BETWEEN uvec3 paint; // six 16-bit words: the base and the count, then each layer

#ifdef VERTEX
layout(location = 0) in uvec2 square; // from the world's corner, so that shared vertices are equal
layout(location = 1) in float height;
layout(location = 2) in vec4 surface; // the normal, and which corner this is
layout(location = 3) in uvec3 vertexPaint;

void main() {
	position = vec3((vec2(square) - eyeSquare) * squareSide, height) - eye;
	normal = surface.xyz / 127.0;
	uv = vec2(int(surface.w) & 1, 1 - (int(surface.w) >> 1));
	paint = vertexPaint;
	// A little noise hides that every square has the same texture.
	uint hash = (square.x * 0x9E3779B1u) ^ (square.y * 0x85EBCA6Bu);
	hash = (hash ^ (hash >> 15)) * 0xC2B2AE35u;
	tone = 0.955 + 0.09 * float(hash >> 24) / 255.0;
	haze = hazeAt(position);
	gl_Position = viewProjection * vec4(position, 1.0);
}
#else
uniform sampler2DArray image, masks; // a ground's alpha says whether it is water
uniform vec2 grounds[64];            // layer and tiling
uniform mat3x2 turns[4];
uniform sampler2DArray detail;
uniform vec2 detailUse; // tiling and layer
uniform uint lampBits;
out vec4 result;

vec4 ground(uint word) {
	vec2 g = grounds[word & 63u];
	return texture(image, vec3(uv * g.y, g.x));
}

void main() {
	vec4 color = ground(paint.x);
	uvec3 words = paint;
	for (uint left = (paint.x >> 8) & 7u; left > 0u; left--) {
		words = (words >> 16) | (uvec3(words.yz, 0u) << 16);
		vec3 at = vec3(turns[(words.x >> 6) & 3u] * vec3(uv, 1.0), (words.x >> 8) & 255u);
		color = mix(ground(words.x), color, texture(masks, at).r);
	}
	float d = length(position);
	if (detailUse.x > 0.0) { // as in the retail client, it fades out between 10 and 50 m
		vec4 grain = texture(detail, vec3(uv * detailUse.x, detailUse.y));
		color.rgb = mix(color.rgb, grain.rgb, grain.a * clamp((50.0 - d) / 40.0, 0.0, 1.0) * (1.0 - color.a));
	}
	vec3 n = normalize(normal);
	vec3 light = ambient + sunlight * (max(dot(n, sun), 0.0) * sunshine(position, n)) + lamplight(position, n, lampBits);
	vec3 lit = color.rgb * min(light, 1.15) * mix(tone, 1.0, color.a);
	if (color.a > 0.0) lit = water(lit, position, color.a);
	result = vec4(mix(lit, haze.rgb, fogShare(haze.a, d)), 1.0);
}
#endif
