package library

import "testing"

func TestResolve(t *testing.T) {
	const page = "https://host/games/scenes/a.json?v=x/y#z"
	for _, c := range [][3]string{
		{page, "car.glb", "https://host/games/scenes/car.glb"},
		{page, "./m/../car.glb?v=../2", "https://host/games/scenes/car.glb?v=../2"},
		{page, "../../../../car.glb", "https://host/car.glb"},
		{page, "/car.glb", "https://host/car.glb"},
		{page, "//cdn/car.glb", "https://cdn/car.glb"},
		{page, "model:a/../b", "model:a/../b"},
		{page, "m/a:b.glb", "https://host/games/scenes/m/a:b.glb"},
		{page, `m\car #2 100%.glb?%#`, "https://host/games/scenes/m/car %232 100%25.glb?%#"},
		{page, "car.glb#2", "https://host/games/scenes/car.glb#2"},
		{"https://host", "car.glb", "https://host/car.glb"},
		{"", "./car.glb", "car.glb"},
		{"../m/car.gltf", "../../t/a%20b.png", "../../t/a%20b.png"},
		{"blob:https://host/123", "a.png", "a.png"},
	} {
		if got := Resolve(c[0], c[1]); got != c[2] {
			t.Errorf("%s in %s is %s, want %s", c[1], c[0], got, c[2])
		}
	}
}
