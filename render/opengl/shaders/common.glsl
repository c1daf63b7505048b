// Put before every shader. Positions are in metres from the eye, along the
// world's axes. Colours are blended as they are stored, as the retail client does.

struct Lamp {
	vec4 ball;  // centre and reach
	vec4 light; // colour and intensity
};

// Laid out as globals in frame.go.
layout(std140) uniform Globals {
	mat4 viewProjection;
	vec3 right;    float tanX;
	vec3 up;       float tanY;
	vec3 forward;  float seconds;
	vec3 sun;      float fogNear;
	vec3 sunlight; float fogFar;
	vec3 ambient;  float range;
	vec3 fogColor; float gloom; // the light of a cell that daylight does not reach
	vec3 eye;      float seaGround; // eye is from the corner of the landblock that it is over
	vec2 eyeSquare; vec2 pixels;    // that corner, in terrain squares; the picture's size
	mat3x4 shadowAxes;
	float shadow; float lowestZ; // the shadows' strength; where clip space starts
	float overcast; float grey;  // how far the fog hides the sky; whether the day is rainy
	Lamp lamps[32];
};

const float squareSide = 24.0;

// skyColor is the air in a unit direction. Fog takes the same colour, so that
// far land melts into the sky.
vec3 skyColor(vec3 to) {
	float height = 1.0 - 1.0 / (1.0 + 5.0 * max(to.z, 0.0));
	float glare = max(dot(to, sun), 0.0);
	glare *= glare;
	glare *= glare;
	vec3 zenith = mix(fogColor, fogColor.ggg, 0.7) * vec3(0.28, 0.53, 0.96);
	return mix(mix(fogColor, zenith, height) + sunlight * vec3(0.26, 0.21, 0.12) * glare * glare, fogColor, max(overcast, grey));
}

// hazeAt returns the fog's colour, and the share of it that hides the end of the terrain.
vec4 hazeAt(vec3 p) {
	return vec4(skyColor(p / (length(p) + 1e-4)), smoothstep(0.55 * range, range, length(p.xy)));
}

// fogShare adds the weather's fog to that share. It is for each pixel, since a
// server's fog can close in within one square of the ground.
float fogShare(float haze, float d) {
	return 1.0 - (1.0 - haze) * clamp((fogFar - d) / (fogFar - fogNear), 0.0, 1.0);
}

// sunshine returns the share of the sun that reaches a point.
#ifdef SHADOWS
uniform sampler2DShadow shadowMap;

float sunshine(vec3 p, vec3 normal) {
	vec3 at = vec4(p + 0.1 * normal, 1.0) * shadowAxes, edge = abs(at - 0.5);
	const vec3 tap = vec3(0.6, -0.6, 0.0) / 2048.0;
	float lit = textureLod(shadowMap, at + tap.xxz, 0.0) + textureLod(shadowMap, at + tap.xyz, 0.0)
		+ textureLod(shadowMap, at + tap.yxz, 0.0) + textureLod(shadowMap, at + tap.yyz, 0.0);
	float within = clamp((0.5 - max(edge.x, max(edge.y, edge.z))) * 10.0, 0.0, 1.0);
	return 1.0 - 0.85 * shadow * within * (1.0 - 0.25 * lit);
}
#else
float sunshine(vec3 p, vec3 normal) { return 1.0; }
#endif

// lamplight keeps the retail client's reach, but eases into full brightness where
// that client clips, and lights nothing from behind: that would show through walls.
vec3 lamplight(vec3 p, vec3 normal, uint bits) {
	vec3 sum = vec3(0.0);
	for (; bits != 0u; bits &= bits - 1u) {
		Lamp lamp = lamps[findLSB(bits)];
		vec3 to = lamp.ball.xyz - p;
		float d2 = dot(to, to) + 1e-4, d = sqrt(d2);
		float slant = max(dot(normal, to) / d, 0.0);
		float facing = 0.7 * slant + 0.3 * min(8.0 * slant, 1.0);
		float left = max(1.0 - d / lamp.ball.w, 0.0);
		float strength = left * (0.3 + 0.7 * left) * facing * lamp.light.w / max(d2, 1.0);
		sum += lamp.light.rgb * (strength / (strength + 3.0));
	}
	return sum / (1.0 + 0.4 * max(sum.r, max(sum.g, sum.b)));
}

// water adds ripples, the sky's reflection and the sun's glitter to a lit colour.
vec3 water(vec3 color, vec3 p, float wet) {
	float d = length(p) + 1e-4;
	// Every wave repeats within a landblock, so none jumps as the eye moves on.
	vec2 q = (p.xy + eye.xy) * (6.2831853 / 192.0);
	vec4 wave = sin(q.x * vec4(31, -53, 89, -17) + q.y * vec4(19, 41, 29, -113) + seconds * vec4(1.0, 1.5, 2.0, 2.5));
	vec2 slope = vec2(dot(wave, vec4(0.8, -0.7, 0.6, -0.1)), dot(wave, vec4(0.5, 0.6, 0.2, -0.6)));
	vec3 normal = normalize(vec3(slope * (1.6 / (45.0 + d)), 1.0)), bounce = reflect(p / d, normal);
	float grazing = 1.0 - clamp(bounce.z, 0.0, 1.0);
	grazing *= grazing;
	float glitter = max(1.0 - 45.0 * (1.0 - dot(normal, normalize(sun - p / d))), 0.0);
	return mix(color, skyColor(bounce), wet * (0.08 + 0.5 * grazing * grazing)) + sunlight * (0.5 * wet * glitter * glitter * glitter);
}
