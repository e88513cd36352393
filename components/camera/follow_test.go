package camera_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/pitlane/pitlane/engine/geom"
)

func TestFollowStartsOnItsTargetPlusOffset(t *testing.T) {
	for props, want := range map[string]geom.Vec3{
		`"target":"Car"`:                              vec(10, 1.2, 0),
		`"target":"Car","offset":[1,2,3]`:             vec(11, 2, 3),
		`"target":"Car","offset":[1,2,3],"offsetY":0`: vec(11, 0, 3),
		`"target":"Car","lookAtTarget":false`:         vec(0, 0, 20),
		``:                                            vec(0, 0, 20),
	} {
		looksAt(t, filming(t, `"ArcCamera":{"target":"Van"},"CameraFollow":{`+props+`}`), want)
	}
}

func TestFollowClosesTheGapExponentiallyAndThenDrawingStops(t *testing.T) {
	for props, rate := range map[string]float64{``: 6, `,"smoothing":3`: 3, `,"lag":0.25`: 4, `,"lag":0`: 1e4, `,"smoothing":0`: 0} {
		g := filming(t, `"ArcCamera":{},"CameraFollow":{"target":"Car","offsetY":0`+props+`}`)
		g.Picture()
		g.Send("meshprimitive.position.set", `{"entityId":"Car","x":0}`)
		watch(t, g, 30, 1.0/60)
		looksAt(t, g, vec(10*math.Exp(-rate/2), 0, 0))
		if watch(t, g, 40, 0.1) {
			t.Errorf("{%s} never settles", props)
		}
	}
}

func TestFollowAnnouncesOnlyMovement(t *testing.T) {
	g := filming(t, `"ArcCamera":{},"CameraFollow":{"target":"Car"}`)
	g.Picture()
	g.Picture()
	if events := g.Events("cameraFollow.targetChanged"); len(events) != 1 || events[0].Data["camX"] != 10.0 {
		t.Errorf("the events are %v", events)
	}
}

func TestFollowDoesNothingWithoutAnArcCamera(t *testing.T) {
	g := filming(t, `"CameraFollow":{"target":"Car"}`)
	if g.Picture().Camera != filming(t, ``).Picture().Camera || len(g.Events("cameraFollow.targetChanged")) > 0 {
		t.Errorf("the camera is %+v, after %v", g.Picture().Camera, g.Log)
	}
}

func TestTheCameraIsOnItsOwnAgainWhenFollowGoes(t *testing.T) {
	g := filming(t, `"ArcCamera":{"target":"Van"},"CameraFollow":{"target":"Car"}`)
	g.Picture()
	if _, err := g.Edit([]byte(`[{"op":"removeComponent","id":"Eye","component":"CameraFollow"}]`), ""); err != nil {
		t.Fatal(err)
	}
	looksAt(t, g, vec(0, 0, 20))
}

func TestFollowsGuideReachesOutOfATargetAtRest(t *testing.T) {
	g := filming(t, `"ArcCamera":{},"CameraFollow":{"target":"Car","offsetY":0}`)
	g.Select([]string{"Eye"})
	g.Tweak("Eye", "ArcCamera", "maxDistance", "0") // its own guides shrink to a point
	g.Tweak("Eye", "ArcCamera", "minDistance", "0")
	g.Tweak("Eye", "ArcCamera", "controlsEnabled", "false")
	// A list shows its lines only to renderers. The camera looks along Z, so X is across the picture.
	segments := reflect.ValueOf(g.Picture()).Elem().FieldByName("store").Elem().FieldByName("Segments")
	reach := 0.0
	for i := range segments.Len() {
		reach = max(reach, segments.Index(i).FieldByName("To").Index(0).Float()-10)
	}
	if reach < 4 || reach > 6 {
		t.Errorf("the guide reaches %v m from the middle of the car, want about 5", reach)
	}
}

func TestItCatchesUpOverTicksThatNoFrameShowed(t *testing.T) {
	g := filming(t, `"ArcCamera":{},"CameraFollow":{"target":"Car","offsetY":0}`)
	looksAt(t, g, vec(10, 0, 0))
	g.Send("meshprimitive.position.set", `{"entityId":"Car","x":90}`)
	g.Run(300)
	looksAt(t, g, vec(90, 0, 0))
}
