// Package sound holds the component that plays sound files.
package sound

import (
	"slices"

	"github.com/pitlane/pitlane/engine"
	"github.com/pitlane/pitlane/engine/ecs"
	"github.com/pitlane/pitlane/engine/geom"
)

// Sound plays a file: from the start, on request, or once for each of some events.
type Sound struct {
	Src      string             `asset:"sound" help:"A WAV, MP3 or Ogg Vorbis file."`
	Volume   float64            `default:"1" range:"0..10" slider:"0..1" help:"How loud it is. 1 is as recorded."`
	Loop     bool               `help:"Plays it over and over, until it is stopped."`
	Autoplay bool               `default:"true" spawnOnly:"Use playing to start or stop it now." help:"Starts it when its entity enters play. The default is false for a sound that has events to play on."`
	Playing  ecs.Optional[bool] `help:"Takes the place of autoplay. Changing it starts or stops the sound."`

	On      []string `help:"The names of events that play it. Unless it loops, up to six plays overlap."`
	StopOn  []string `help:"The names of events that stop it."`
	OnlyFor string   `ref:"entity" help:"Heeds only those events whose entityId is this."`

	Pitch          float64 `default:"1" range:"0.05..8" slider:"0.25..3" help:"How fast it plays. 2 is an octave up."`
	PitchVariation float64 `range:"0..0.9" slider:"0..0.5" help:"Each play on an event is up to this share higher or lower, so that repeats do not tire."`
	PitchPerSpeed  float64 `range:"0.." slider:"0..0.1" unit:"s/m" help:"Added to the pitch for each m/s of the entity's speed, as an engine's note rises."`

	Spatial       bool    `help:"Has the camera hear it from the entity's place, or from an event's x, y and z."`
	DistanceModel string  `default:"inverse" options:"inverse,linear,exponential" when:"spatial=true" help:"How it fades with distance."`
	MinDistance   float64 `default:"1" range:"0.." slider:"0..50" unit:"m" when:"spatial=true" help:"It is at full volume this near the camera."`
	MaxDistance   float64 `default:"100" range:"0.." slider:"1..300" unit:"m" when:"spatial=true" help:"Where the linear model stops fading."`
	Rolloff       float64 `default:"1" range:"0.." slider:"0..4" when:"spatial=true" help:"How steeply it fades."`

	started bool `help:"Whether it has been started, and not stopped since. It may have played to its end."`
	speed   float64
	last    ecs.Optional[geom.Vec3] // the entity's place in the last tick
	voices  voices                  `cache:"true"`
}

type volumeEvent struct {
	EntityID string  `required:"true" ref:"entity" help:"The sound's entity."`
	Volume   float64 `required:"true" range:"0..10" help:"How loud it is to be."`
}

type fileEvent struct {
	EntityID string `ref:"entity" help:"The sound's entity."`
	Src      string `help:"Its file."`
}

var (
	playRequest   = ecs.NewEvent[ecs.EntityEvent]("sound.play", "Plays a sound from its start. A loop that is playing plays on.")
	stopRequest   = ecs.NewEvent[ecs.EntityEvent]("sound.stop", "Stops a sound, and every play of it.")
	volumeRequest = ecs.NewEvent[volumeEvent]("sound.volume.set", "Sets a sound's volume.")
	ready         = ecs.NewEvent[fileEvent]("sound.ready", "A sound's file is loaded.")
	failed        = ecs.NewEvent[fileEvent]("sound.error", "A sound's file did not load. A page also hears of one that cannot be decoded.")
	blocked       = ecs.NewEvent[struct{}]("sound.blocked", "The browser allows no sound until a click or a key. Only the page hears this.")
)

// Register defines the package's component.
func Register(r *engine.Registry) {
	engine.Define(r, engine.Component[Sound]{
		Name:     "Sound",
		Help:     "Plays a sound file: from the start, on request, or each time that an event is emitted. Nothing in the simulation depends on it.",
		Priority: -1000, // after all that moves the entity
		View:     true,
		Resolve: func(s *Sound, given func(prop string) bool) {
			if given("on") && !given("autoplay") && len(s.On) > 0 {
				s.Autoplay = false
			}
		},
		Added: func(w *ecs.World, e ecs.Entity, s *Sound) {
			s.started, s.voices = s.Playing.Or(s.Autoplay), voices{}
			s.announce(w, e)
		},
		Changed: func(w *ecs.World, e ecs.Entity, s *Sound, wrote func(prop string) bool) {
			if wrote("playing") && s.Playing.Set && s.Playing.Value != s.started {
				s.started, s.voices = s.Playing.Value, voices{}
			}
			if wrote("src") {
				s.voices = voices{}
				s.announce(w, e)
			}
		},
		Update: measureSpeeds,
		Draw:   drawSounds,
		Guides: func(f *engine.Frame, e ecs.Entity, s *Sound) {
			if s.Spatial && f.World.Placed(e) {
				f.GuideSphere(f.World.Position(e), s.MinDistance)
			}
		},
		Listens: []ecs.Listener{
			playRequest.Listen(func(w *ecs.World, request ecs.EntityEvent) { with(w, request.EntityID, (*Sound).start) }),
			stopRequest.Listen(func(w *ecs.World, request ecs.EntityEvent) { with(w, request.EntityID, (*Sound).stop) }),
			volumeRequest.Listen(func(w *ecs.World, request volumeEvent) {
				with(w, request.EntityID, func(s *Sound) { s.Volume = request.Volume })
			}),
			engine.AssetArrived.Listen(func(w *ecs.World, file engine.AssetEvent) {
				for e, s := range ecs.Each[Sound](w) {
					if s.Src == file.Src {
						s.voices = voices{}
						s.announce(w, e)
					}
				}
			}),
			ecs.Overhear(
				func(w *ecs.World, name string) bool { return hear(w, name, "") },
				func(w *ecs.World, name string, payload ecs.JSON) { hear(w, name, payload) },
			),
		},
		Emits:   []ecs.AnyEvent{ready, failed, blocked},
		Actions: []engine.Action{{Label: "Play", Help: "Plays it from its start.", Event: playRequest}, {Label: "Stop", Help: "Stops it.", Event: stopRequest}},
	})
}

func with(w *ecs.World, id string, act func(*Sound)) {
	if s := ecs.Get[Sound](w, w.Find(id)); s != nil {
		act(s)
	}
}

func (s *Sound) start() {
	if s.started = true; !s.Loop {
		s.voices.main = 0
	}
}

func (s *Sound) stop() { s.started, s.voices = false, voices{} }

func (s *Sound) announce(w *ecs.World, e ecs.Entity) {
	if data, err := engine.BytesOf(w, s.Src); err != nil {
		failed.Emit(w, fileEvent{w.ID(e), s.Src})
	} else if data != nil {
		ready.Emit(w, fileEvent{w.ID(e), s.Src})
	}
}

// hear acts on an event by its name. Those sounds that need the payload, and only those, act once it is given.
func hear(w *ecs.World, name string, payload ecs.JSON) (wantsPayload bool) {
	for _, s := range ecs.Each[Sound](w) {
		plays, stops := slices.Contains(s.On, name), slices.Contains(s.StopOn, name)
		if !plays && !stops {
			continue
		}
		needs := s.OnlyFor != "" || s.Spatial && !s.Loop
		wantsPayload = wantsPayload || needs
		if needs != (payload != "") || s.OnlyFor != "" && field(payload, "entityId") != s.OnlyFor {
			continue
		}
		if stops {
			s.stop()
		}
		if plays && s.Loop {
			s.start()
		} else if plays {
			s.shoot(w, payload)
		}
	}
	return wantsPayload
}

// measureSpeeds works for anything that moves, whatever moves it.
func measureSpeeds(w *ecs.World) {
	const fastest, easing = 150, 0.15 // anything faster is a teleport
	for e, s := range ecs.Each[Sound](w) {
		if s.PitchPerSpeed > 0 {
			at := w.Position(e)
			if speed := at.Sub(s.last.Or(at)).Len() / ecs.Dt; speed < fastest {
				s.speed += float64((speed - s.speed) * easing)
			}
			s.last = ecs.Some(at)
		}
	}
}
