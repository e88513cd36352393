const tire = (/** @type {string} */ corner, /** @type {number[]} */ [x, z]) => `
  {"op": "instance", "object": "${corner}", "source": "front_left",
   "transform": {"translation": [${x}, 0.34, ${z}]}},`;

const binding = (/** @type {string} */ corner) => `
  {"op": "vehicle_wheel", "object": "${corner}", "connection": "wheel_${corner}",
   "pivot": [0, 0, 0], "radius": 0.34, "width": 0.24,
   "visual": {"steer_gain": 0.7, "steer_max": 0.4, "compression": 0.06, "droop": 0.1}},`;

/** What a new car starts as: small enough to read through, and it drives. */
export const newCar = `// Metres, Y up. The nose points to +Z, and the driver's left is +X.
[
  // Materials: 1 paint, 2 rubber, 3 glass, 4 metal, 5 headlamp, 6 tail lamp.
  {"op": "material", "material": 1, "color": [1, 1, 1]},
  {"op": "surface_material", "material": 1, "base_color": [0.9, 0.35, 0.02, 1],
   "metallic": 0.2, "roughness": 0.35},
  {"op": "material", "material": 2, "color": [0.02, 0.02, 0.022]},
  {"op": "material", "material": 3, "color": [1, 1, 1]},
  {"op": "surface_material", "material": 3, "base_color": [0.02, 0.04, 0.06, 1],
   "metallic": 0.3, "roughness": 0.1},
  {"op": "material", "material": 4, "color": [1, 1, 1]},
  {"op": "surface_material", "material": 4, "base_color": [0.8, 0.8, 0.82, 1],
   "metallic": 0.8, "roughness": 0.35},
  {"op": "material", "material": 5, "color": [1, 1, 1]},
  {"op": "surface_material", "material": 5, "base_color": [1, 0.95, 0.8, 1],
   "roughness": 0.2, "emissive": [1, 0.9, 0.7], "emissive_strength": 0.8},
  {"op": "material", "material": 6, "color": [1, 1, 1]},
  {"op": "surface_material", "material": 6, "base_color": [0.4, 0.01, 0.01, 1],
   "roughness": 0.3, "emissive": [1, 0.02, 0.01], "emissive_strength": 0.5},

  // The body is a side view, as [z, y] points, less four wheel arches.
  {"op": "extrusion", "object": "shell", "axis": 0, "depth": 1.7, "material": 1,
   "profile": [[-1.85, 0.24], [1.85, 0.24], [1.92, 0.5], [1.9, 0.76], [0.8, 0.95],
               [-1.85, 0.97], [-1.92, 0.5]],
   "corner_radius": 0.08, "corner_segments": 2, "bevel": 0.04, "bevel_segments": 2},
  {"op": "lathe", "object": "arch", "axis": 0, "segments": 20, "caps": true,
   "material": 2, "profile": [[0.45, 0.42], [0.45, 1]]},
  {"op": "select", "object": "arch", "name": "all", "element": "vertices",
   "min": 1, "max": 1000, "query": {"kind": "all"}},
  {"op": "use_selection", "object": "arch", "name": "all", "element": "vertices",
   "operation": {"op": "transform",
    "matrix": [[1, 0, 0, 0], [0, 1, 0, 0.34], [0, 0, 1, 1.2], [0, 0, 0, 1]]}},
  {"op": "mirror", "object": "arch", "axis": 0, "offset": 0},
  {"op": "mirror", "object": "arch", "axis": 2, "offset": 0},
  {"op": "boolean", "object": "body", "a": "shell", "b": "arch", "mode": "difference"},
  {"op": "delete_object", "object": "shell"},
  {"op": "delete_object", "object": "arch"},

  {"op": "extrusion", "object": "cabin", "axis": 0, "depth": 1.48, "material": 3,
   "profile": [[-1.75, 0.93], [0.8, 0.93], [0.15, 1.4], [-1.35, 1.4]], "bevel": 0.03},
  {"op": "box", "object": "roof", "size": [1.5, 0.07, 1.62], "radius": 0.03, "material": 1},
  {"op": "object_node", "object": "roof",
   "node": {"transform": {"translation": [0, 1.41, -0.62]}}},
  {"op": "box", "object": "grille", "size": [0.7, 0.14, 0.06], "radius": 0.02, "material": 2},
  {"op": "object_node", "object": "grille",
   "node": {"transform": {"translation": [0, 0.62, 1.9]}}},

  // A wheel turns about X. Its profile is [radius, x] points.
  {"op": "lathe", "object": "tire", "axis": 0, "segments": 24, "caps": true, "material": 2,
   "profile": [[0.29, -0.11], [0.34, -0.08], [0.34, 0.08], [0.29, 0.11]]},
  {"op": "lathe", "object": "hub", "axis": 0, "segments": 6, "caps": true, "material": 4,
   "profile": [[0.19, -0.12], [0.22, 0], [0.19, 0.12]]},
  {"op": "boolean", "object": "front_left", "a": "tire", "b": "hub", "mode": "union"},
  {"op": "delete_object", "object": "tire"},
  {"op": "delete_object", "object": "hub"},
  {"op": "object_node", "object": "front_left",
   "node": {"transform": {"translation": [0.75, 0.34, 1.2]}}},${tire("front_right", [-0.75, 1.2])}${tire("rear_left", [0.75, -1.2])}${tire("rear_right", [-0.75, -1.2])}

  // If a wheel rubs, narrow its "visual" before you enlarge the arch. Handling stays the same.${["front_left", "front_right", "rear_left", "rear_right"].map(binding).join("")}

  // A lens only glows. A light shines along its -Z, so a headlight is turned half round.
  {"op": "box", "object": "lens", "size": [0.32, 0.14, 0.06], "radius": 0.02, "material": 5},
  {"op": "array", "object": "lens", "count": 2, "offset": [-1.14, 0, 0]},
  {"op": "object_node", "object": "lens",
   "node": {"transform": {"translation": [0.57, 0.62, 1.9]}}},
  {"op": "box", "object": "tail", "size": [1.4, 0.09, 0.06], "radius": 0.02, "material": 6},
  {"op": "object_node", "object": "tail",
   "node": {"transform": {"translation": [0, 0.8, -1.87]}}},
  {"op": "light", "name": "headlight_left", "attachment": {"object": "body"},
   "transform": {"translation": [0.57, 0.62, 1.95], "rotation": [0, 1, 0, 0]},
   "kind": "spot", "inner": 0.15, "outer": 0.45,
   "color": [1, 0.9, 0.7], "intensity": 150, "range": 30},
  {"op": "light", "name": "headlight_right", "attachment": {"object": "body"},
   "transform": {"translation": [-0.57, 0.62, 1.95], "rotation": [0, 1, 0, 0]},
   "kind": "spot", "inner": 0.15, "outer": 0.45,
   "color": [1, 0.9, 0.7], "intensity": 150, "range": 30}
]
`;
