package scene_test

import (
	"fmt"

	"github.com/pitlane/pitlane/engine/scene"
)

func ExampleDiagnostic_Format() {
	typo := scene.Diagnostic{Severity: "warning", Line: 4, Column: 7, Message: `unknown component "Lifetim"`, Suggestion: `did you mean "Lifetime"?`}
	fmt.Println(typo.Format("level.json"))
	fmt.Println(scene.Diagnostic{Severity: "note", Message: "this has no place"}.Format("level.json"))
	// Output:
	// level.json:4:7: warning: unknown component "Lifetim"; did you mean "Lifetime"?
	// level.json: note: this has no place
}

func ExampleError() {
	fmt.Println(&scene.Error{Diagnostics: []scene.Diagnostic{
		{Severity: "warning", Line: 1, Column: 2, Message: "warnings are kept, but not printed"},
		{Severity: "error", Line: 3, Column: 5, Message: `the key "Car" is repeated`},
	}})
	// Output: 3:5: error: the key "Car" is repeated
}
