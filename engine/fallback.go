package engine

import (
	"math"

	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
	"github.com/pitlane/pitlane/engine/render"
)

var (
	fallbackSun = render.Sun{
		Direction: geom.Vec3{X: -0.55, Y: -1, Z: -0.35}, ShadowMapSize: 2048,
		Diffuse: geom.Color{R: 0.62, G: 0.58, B: 0.5}, Specular: geom.Color{R: 0.2, G: 0.2, B: 0.2},
	}
	fallbackSky = render.Sky{
		Direction: geom.Vec3{X: 0.2, Y: 1, Z: -0.3},
		Diffuse:   geom.Color{R: 0.46, G: 0.5, B: 0.6}, Ground: geom.Color{R: 0.26, G: 0.24, B: 0.27},
	}
)

// addFallbacks supplies the light and the camera that a scene lacks, and a grid when it lacks both, so that motion shows.
func (g *Game) addFallbacks(f *Frame) {
	list := f.List
	unlit, unseen := len(list.Suns)+len(list.Skies) == 0 && !list.Lit, list.Camera == render.Camera{}
	if unlit {
		list.Suns, list.Skies, list.ShadowAll = append(list.Suns, fallbackSun), append(list.Skies, fallbackSky), true
	}
	if unseen {
		list.Camera = g.view.camera.update(f)
	}
	list.Camera, f.ShakeX, f.ShakeY = shaken(list.Camera, f.ShakeX, f.ShakeY), 0, 0
	list.Grid, list.GridHeight = unlit && unseen, min(0, g.view.camera.bounds.Min.Y)
}

const (
	fallbackFOV     = 0.8
	radiansPerPixel = 0.006
	zoomPerPixel    = 0.0012
)

// fallbackCamera orbits the entity tagged player from behind, or else frames everything.
type fallbackCamera struct {
	yaw, pitch, zoom float64 // what the user has added; zoom is a logarithm

	bounds  geom.Box
	reframe bool

	chasing bool
	subject ecs.Entity
	jumped  bool      // the subject was teleported since the last frame
	tick    int       // of the last frame
	last    geom.Vec3 // where the subject was drawn
	lag     geom.Vec3 // of the look-at point behind it, which fades after a jump
	heading float64
}

func (c *fallbackCamera) restart() { c.chasing = false }

// measure looks at every object, so it is done after loads and edits, and not as things move.
func (c *fallbackCamera) measure(list *render.List) {
	var found bool
	c.bounds, found = list.Bounds()
	c.reframe = !found
}

func (c *fallbackCamera) update(f *Frame) render.Camera {
	const swingRate, eyeLevel = 3, 1.5
	if c.reframe {
		c.measure(f.List)
	}
	target, distance, yaw, pitch := c.bounds.Center(), 0.0, 0.0, 0.6
	if player := firstPlayer(f.World); player != 0 {
		target, distance, pitch = c.chase(f, f.Subject(player), swingRate).Add(geom.Vec3{Y: eyeLevel}), 13, 0.34
		yaw = c.heading + math.Pi
	} else if c.chasing {
		target, distance, yaw, pitch = c.last, 13, c.heading+math.Pi, 0.34 // stay where the player was last seen
	} else {
		distance = framingDistance(c.bounds, pitch, f.List.Aspect)
	}
	if f.game.view.yaw.assumed.Set {
		yaw = DefaultYaw + math.Pi
	}
	const steepest = math.Pi/2 - 0.02
	c.yaw -= float64(f.OrbitX * radiansPerPixel)
	c.pitch = geom.Clamp(c.pitch+float64(f.OrbitY*radiansPerPixel), -steepest-pitch, steepest-pitch)
	c.zoom = geom.Clamp(c.zoom+float64(f.Zoom*zoomPerPixel), -3, 3)
	return orbiting(target, float64(distance*geom.Exp(c.zoom)), yaw+c.yaw, pitch+c.pitch)
}

// orbiting looks at target from +Z, turned by yaw and raised by pitch.
func orbiting(target geom.Vec3, distance, yaw, pitch float64) render.Camera {
	away := geom.FromEuler(geom.Vec3{X: -pitch, Y: yaw}).Rotate(geom.Vec3{Z: distance})
	return render.Camera{
		Eye: target.Add(away), Target: target, FOV: fallbackFOV, Near: max(0.02, distance/100), Far: max(10_000, 10*distance),
	}
}

func firstPlayer(w *ecs.World) ecs.Entity {
	for e := range w.Tagged("player") {
		if w.Placed(e) {
			return e
		}
	}
	return 0
}

// chase stays on the subject while it drives, glides when it jumps or is stowed, and swings round behind it.
func (c *fallbackCamera) chase(f *Frame, subject ecs.Entity, swingRate float64) geom.Vec3 {
	const glideRate, settled = 5, 1e-3
	position, forward := f.Position(subject), f.World.Heading(subject)
	heading := geom.Atan2(forward.X, forward.Z)
	if !c.chasing {
		c.chasing, c.lag, c.heading = true, geom.Vec3{}, heading
	} else if subject != c.subject || c.jumped {
		c.lag = c.lag.Add(c.last.Sub(position))
	}
	// Ticks that no frame showed count as time, or the camera would be left behind by a long step.
	seconds := max(f.Seconds, float64(f.World.Tick()-c.tick-1)*ecs.Dt)
	c.subject, c.last, c.jumped, c.tick = subject, position, false, f.World.Tick()
	c.lag = c.lag.Scale(geom.Exp(-glideRate * seconds))
	behind := float64(math.Remainder(c.heading-heading, 2*math.Pi) * geom.Exp(-swingRate*seconds))
	if c.lag.Len() > settled || math.Abs(behind) > settled {
		f.Redraw()
	} else {
		c.lag, behind = geom.Vec3{}, 0
	}
	c.heading = heading + behind
	return position.Add(c.lag)
}

// Chase follows e for a camera, once a frame. The point stays on e, or on what e is stowed in, and glides when that
// changes or is teleported. The yaw swings after its heading at swingRate a second, and is 0 toward +Z.
func (f *Frame) Chase(e ecs.Entity, swingRate float64) (point geom.Vec3, yaw float64) {
	c := &f.game.view.camera
	point = c.chase(f, f.Subject(e), swingRate)
	return point, c.heading
}

// shaken slides a camera across its picture. It does not turn, since input may depend on its yaw.
func shaken(camera render.Camera, x, y float64) render.Camera {
	if x != 0 || y != 0 {
		ahead := camera.Target.Sub(camera.Eye)
		right := ahead.Cross(geom.Vec3{Y: 1}).Normalize()
		slide := right.Scale(x*ahead.Len()).AddScaled(right.Cross(ahead), y)
		camera.Eye, camera.Target = camera.Eye.Add(slide), camera.Target.Add(slide)
	}
	return camera
}

// framingDistance is how far from its centre a box just fits the picture, seen from +Z and raised by pitch.
func framingDistance(box geom.Box, pitch, aspect float64) float64 {
	const margin, nearest = 1.2, 4
	sin, cos := geom.SinCos(pitch)
	half, spread := box.Size().Scale(0.5), geom.Tan(fallbackFOV/2)/margin
	height, depth := half.Dot(geom.Vec3{Y: cos, Z: sin}), half.Dot(geom.Vec3{Y: sin, Z: cos})
	return max(nearest, depth+max(height/spread, half.X/(spread*aspect)))
}
