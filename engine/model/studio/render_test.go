package studio

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const hatchbackLimits = `, "visual": {"steer_gain": 0.6, "steer_max": 0.35, "compression": 0.06, "droop": 0.1}`

// hatchback opens the car with other limits on its wheels: the last given goes on all that remain.
func hatchback(t *testing.T, limits ...string) *client {
	t.Helper()
	text, err := os.ReadFile("../testdata/hatchback.json")
	if err != nil {
		t.Fatal(err)
	}
	parts := strings.Split(string(text), hatchbackLimits)
	for i := range 4 {
		parts[i] += limits[min(i, len(limits)-1)]
	}
	c := newClient(t, newMemory())
	c.call("open", fields{"source": strings.Join(parts, "")})
	return c
}

func limits(gain, steer, compression, droop float64) string {
	return fmt.Sprintf(`, "visual": {"steer_gain": %v, "steer_max": %v, "compression": %v, "droop": %v}`, gain, steer, compression, droop)
}

func pose(steer, suspension float64) fields {
	return fields{"kind": "vehicle", "steer": steer, "suspension": suspension}
}

func TestDiagnosticPosesTakeEveryWheelToItsLimits(t *testing.T) {
	for _, test := range []struct {
		limits                    []string
		steer, compression, droop float64
	}{
		{[]string{limits(0.5, 0.3, 0.06, 0.1)}, 0.6, 0.06, 0.1},
		{[]string{limits(0.1, 0.3, 0.06, 0.1)}, 1.2, 0.06, 0.1},
		{[]string{limits(0, 0.3, 0.06, 0)}, 0, 0.06, 0},
		{[]string{""}, 0.55, 0.256, 0.256},
		{[]string{limits(1, 0.2, 0.5, 0), ""}, 0.55, 0.5, 0.256},
	} {
		c := hatchback(t, test.limits...)
		s, up, down := test.steer, test.compression, 0-test.droop
		want := fields{"motion": []fields{pose(0-s, up), pose(s, up), pose(0-s, down), pose(s, down)}}
		c.has(c.call("render", nil), want)
		c.has(c.call("check", nil), want)
	}
}

func TestRenderTakesSamplesAndChangesNothing(t *testing.T) {
	c := hatchback(t, hatchbackLimits)
	head := c.head
	motion := []fields{pose(-1.2, 5)}
	plan := c.call("render", fields{"request_id": "look", "motion": motion, "width": 64})
	c.has(plan, fields{"head": head, "request_id": "look", "motion": motion, "draft": false, "width": 64, "height": 320})
	c.has(plan["checks"].(fields), fields{"valid": true})
	c.has(c.call("render", fields{"motion": []fields{}}), fields{"motion": []any{}})

	for field, given := range map[string]fields{
		"motion[0].steer":      {"motion": []fields{pose(1.3, 0)}},
		"motion[1].suspension": {"motion": []fields{pose(0, 0), pose(0, -5.1)}},
		"motion[0].kind":       {"motion": []fields{with(pose(0, 0), "kind", "clip")}},
		"motion[0].spin":       {"motion": []fields{with(pose(0, 0), "spin", 1)}},
		"motion":               {"motion": []fields{pose(0, 0), pose(0, 0), pose(0, 0), pose(0, 0), pose(0, 0)}},
		"height":               {"height": 4096},
	} {
		c.refused("render", given, fields{"field": field})
	}
	c.call("apply", cube("crate"))
	c.refused("render", fields{"expected": head}, fields{"class": "stale_head"})
}

func TestAnUnfinishedVehicleRendersAsADraft(t *testing.T) {
	c := hatchback(t, hatchbackLimits)
	c.call("apply", fields{"request_id": "three", "operations": []fields{{"op": "delete_vehicle_wheel", "object": "rear_left_tire"}}})
	c.has(c.call("render", nil), fields{"draft": true, "motion": []any{}})
	c.refused("render", fields{"motion": []fields{pose(0, 0)}}, fields{"field": "motion"})

	empty := newClient(t, newMemory())
	empty.call("open", nil)
	empty.refused("render", nil, nil)
}

func TestAThumbnailIsPartOfTheRevision(t *testing.T) {
	const thumbnail = "data:image/png;base64,iVBORw0KGgoAAAANSUhEUg=="
	c := newClient(t, newMemory())
	c.call("open", nil)
	c.call("apply", cube("crate"))
	request := fields{"title": "A crate", "alias": "crate", "expected_alias": "absent"}
	for _, bad := range []any{"https://example.com/a.png", thumbnail + `"`, thumbnail + strings.Repeat("A", maxThumbnail), 1} {
		c.refused("publish", with(request, "thumbnail", bad), fields{"field": "thumbnail"})
	}
	published := c.call("publish", with(request, "thumbnail", thumbnail))
	want := fields{"thumbnail": thumbnail, "revision": published["revision"]}
	c.has(published, want)
	c.has(c.call("open", fields{"document": "again", "alias": "crate"})["publication"].(fields), want)
	c.has(c.call("publish", with(with(request, "alias", "bare"), "thumbnail", nil)), fields{"thumbnail": nil})
}
