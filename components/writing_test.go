package components_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsGoIsTheExampleThatRuns(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	example := read("writing_example_test.go")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read("../docs/writing-components.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the manual has no Go in it")
	}
	for _, block := range blocks {
		if !strings.Contains(example, block[1]) {
			t.Errorf("this is in the manual and not in the example:\n%s", block[1])
		}
	}
}
