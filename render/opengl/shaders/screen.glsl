// What fills the whole target. One of SKY, PORTAL_SPACE, STACK and COPY is defined.

BETWEEN vec2 screen;

#ifdef VERTEX
void main() {
	screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
	gl_Position = vec4(screen, 0.5, 1.0);
}
#else
out vec4 result;

#if defined(SKY)
uniform sampler2DArray image;
uniform vec2 grounds[64];

// The sky and, below the horizon, the sea that lies wherever no landblock does.
void main() {
	vec3 to = normalize(forward + right * (screen.x * tanX) + up * (screen.y * tanY));
	vec3 p = to * (max(eye.z, 0.01) / max(-to.z, 1e-5));
	vec2 g = grounds[int(max(seaGround, 0.0))];
	vec3 sea = texture(image, vec3((p.xy + eye.xy) * vec2(1, -1) * (g.y / squareSide), g.x)).rgb;
	if (seaGround < 0.0) sea = vec3(0.11, 0.27, 0.50);
	vec3 color = skyColor(to);
	if (to.z < 0.0) {
		color = mix(water(sea * min(ambient + sunlight * max(sun.z, 0.0), 1.15), p, 1.0), color, fogShare(hazeAt(p).a, length(p)));
	}
	result = vec4(color, 1.0);
}

#elif defined(PORTAL_SPACE)
// A violet tunnel that winds towards a light.
void main() {
	vec2 p = screen * vec2(pixels.x / pixels.y, 1.0) - 0.12 * sin(seconds * vec2(0.5, 1.0));
	float r = length(p) + 1e-3, depth = 1.0 / (r + 0.12), angle = atan(p.y, p.x + 1e-6);
	float bands = sin(5.0 * angle + 4.0 * depth + 4.0 * seconds + 1.5 * sin(2.0 * angle - 2.0 * depth - 1.5 * seconds));
	float threads = sin(13.0 * angle + 7.0 * depth + 6.0 * seconds + 2.0 * bands);
	float glow = 0.45 + 0.3 * bands + 0.12 * threads;
	vec3 color = mix(vec3(0.04, 0.01, 0.16), vec3(0.55, 0.25, 0.95), glow * glow * 1.6) / (0.7 + 0.6 * r);
	result = vec4(mix(color, vec3(0.95, 0.9, 1.0), exp(-14.0 * r * r)), 1.0);
}

#elif defined(STACK)
uniform sampler2DArray image;
uniform vec2 source; // the layer, and the alpha to give it

void main() { result = vec4(texture(image, vec3(screen * 0.5 + 0.5, source.x)).rgb, source.y); }

#else
uniform sampler2D image;

void main() { result = vec4(texture(image, screen * 0.5 + 0.5).rgb, 1.0); }
#endif
#endif
