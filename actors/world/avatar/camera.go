package avatar

import (
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/content/geom"
	"acdream/content/id"
	"acdream/content/physics"
	"acdream/content/place"
)

const (
	flightSpeed = 60 // metres a second
	flightCrawl = 6
	flightTurn  = 90 // degrees a second
	// cameraRadius keeps walls beyond the renderer's near plane.
	cameraRadius = 0.3
	// tooClose is the distance within which the body would fill the picture.
	tooClose = 0.7
)

type camera struct {
	groundView command.Viewpoint // the last that was not Flight
	view       command.Viewpoint
	eye        place.Position
	eyeHeading float32 // in flight
	pitch      float32
	distance   float32 // of the chase camera
	orbit      float32 // degrees from behind the body, from -180 to 180
}

func newCamera() camera {
	return camera{view: command.Chase, groundView: command.Chase, pitch: -8, distance: 4.5}
}

// Eye returns the camera.
func (a *Avatar) Eye() place.Position { return a.eye }

// View returns the viewpoint.
func (a *Avatar) View() command.Viewpoint { return a.view }

// Disembodied reports whether the player is only a flying camera.
func (a *Avatar) Disembodied() bool { return a.view == command.Flight && !a.Online }

// BodyShows reports whether the camera should see the player's own body.
func (a *Avatar) BodyShows() bool {
	head := a.Body.Origin.Add(geom.V(0, 0, a.eyeHeight()))
	return !a.Disembodied() && a.eye.In(a.Body.Cell.Landblock()).Origin.Sub(head).Len() > tooClose
}

// SetView changes the viewpoint. Offline, the body comes down where flight ends.
func (a *Avatar) SetView(view command.Viewpoint) {
	landing := a.Disembodied() && view != command.Flight
	if view == command.Flight && a.view != view {
		a.eye, a.eyeHeading = a.space.Eye(&a.Body, a.eyeHeight(), geom.Vec3{}, cameraRadius), a.heading
	}
	a.view = view
	if view != command.Flight {
		a.groundView = view
	}
	if landing {
		a.Place(a.Body.Position)
	}
	a.Aim()
}

// GroundView returns the last viewpoint that was not flight.
func (a *Avatar) GroundView() command.Viewpoint { return a.groundView }

// SetPitch tilts the view, in degrees above the horizon.
func (a *Avatar) SetPitch(degrees float32) { a.pitch = max(-90, min(90, degrees)) }

// LookAt turns and tilts the view towards a point in a landblock.
func (a *Avatar) LookAt(block id.Landblock, point geom.Vec3) {
	way := point.Sub(a.eye.In(block).Origin)
	a.Face(way.Heading())
	a.SetPitch(geom.Degrees(geom.Atan2(way.Z, geom.V(way.X, way.Y, 0).Len())))
}

// Look turns, tilts and zooms the view.
func (a *Avatar) Look(by msg.Look) {
	if !geom.V(by.Heading, by.Pitch, by.Zoom+by.Orbit).Finite() {
		return
	}
	heading := a.heading
	if a.view == command.Flight {
		heading = a.eyeHeading
	}
	if a.view == command.Chase {
		a.orbit = geom.WrapDegrees(a.orbit+by.Orbit+180) - 180
	} else {
		by.Heading += by.Orbit
	}
	a.Face(heading + by.Heading)
	a.SetPitch(a.pitch + by.Pitch)
	a.distance = max(1.5, min(20, a.distance-by.Zoom))
}

// trail brings a camera that was swung round back behind a player who sets off.
func (c *camera) trail(seconds float32) {
	const rate = 120 // degrees a second
	most := float32(rate * seconds)
	c.orbit -= max(-most, min(most, c.orbit))
}

func (a *Avatar) eyeHeight() float32 {
	size := a.Body.Size
	if size == (physics.Size{}) {
		size = physics.Human()
	}
	return float32(size.Height * 0.9)
}

// Aim brings the camera into line with the body and the view.
func (a *Avatar) Aim() {
	if a.view == command.Flight {
		a.eye.Rotation = geom.FromHeadingPitch(a.eyeHeading, a.pitch)
		return
	}
	rotation := geom.FromHeadingPitch(a.heading, a.pitch)
	var offset geom.Vec3
	if a.view == command.Chase {
		// From over the shoulder, the body hides nothing that is straight ahead of it.
		rotation = geom.FromHeadingPitch(a.heading+a.orbit, a.pitch)
		offset = rotation.Rotate(geom.V(min(1.1, float32(a.distance*0.24)), -a.distance, float32(a.distance*0.08)))
	}
	a.eye = a.space.Eye(&a.Body, a.eyeHeight(), offset, cameraRadius)
	a.eye.Rotation = rotation
}

func (a *Avatar) fly(steer msg.Steer, seconds float32) {
	a.Face(a.eyeHeading + float32(float32(float32(steer.Turn)*flightTurn)*seconds))
	speed := float32(flightSpeed)
	if steer.Walk || a.eye.Cell.Interior() {
		speed = flightCrawl
	}
	way := geom.FromHeadingPitch(a.eyeHeading, a.pitch).Rotate(geom.V(float32(steer.Right), float32(steer.Forward), 0))
	way.Z += float32(steer.Up)
	if way != (geom.Vec3{}) {
		a.eye.Origin = a.eye.Origin.Add(way.Unit().Scale(speed * seconds))
		a.eye = a.space.Locate(a.eye)
	}
	if a.Disembodied() {
		a.Body.Cell, a.Body.Origin = a.eye.Cell, a.eye.Origin
	}
}
