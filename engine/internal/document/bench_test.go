package document

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pitlane/pitlane/engine/internal/jsontree"
)

// BenchmarkOpen should show the same throughput in every row.
func BenchmarkOpen(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		lines := boxes(count)
		for i, text := range []string{lines, strings.ReplaceAll(lines, "\n", "")} {
			b.Run(fmt.Sprint(count, []string{"/lines", "/one-line"}[i]), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					open(b, text)
				}
			})
		}
	}
}

// BenchmarkReload compares with BenchmarkOpen/10000: one value should be at least three times faster.
func BenchmarkReload(b *testing.B) {
	text := boxes(10_000)
	one := strings.Replace(text, "[5000,", "[5000.5,", 1)
	for i, next := range []string{one, strings.Replace(one, "[9000,", "[9000.5,", 1)} {
		b.Run([]string{"one-value", "two-entities"}[i], func(b *testing.B) {
			d, texts := open(b, text), [2]string{next, text}
			for i := 0; b.Loop(); i++ {
				if change, _, err := d.Reload(texts[i%2]); !change.Text {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkSlider should cost at most twice as much in the larger scene.
func BenchmarkSlider(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			d := open(b, boxes(count))
			var ops [2]jsontree.Node
			for i := range ops {
				ops[i] = parse(b, fmt.Sprintf(q("[{'op':'set','id':'Box50','component':'Mesh','prop':'size','value':%d}]"), 3+i))
			}
			for i := 0; b.Loop(); i++ {
				if change, err := d.Edit(ops[i%2], "drag"); !change.Text {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkBatch applies an op to every entity in one edit, and undoes it. The time per op should not grow.
func BenchmarkBatch(b *testing.B) {
	for _, op := range [][2]string{
		{"set", ",'component':'Mesh','prop':'size','value':3"}, {"rename", ",'to':'New#'"}, {"duplicate", ",'to':'New#'"}, {"remove", ""},
	} {
		for _, count := range []int{1000, 10_000} {
			b.Run(fmt.Sprint(op[0], "/", count), func(b *testing.B) {
				list := make([]string, count)
				for i := range list {
					list[i] = strings.ReplaceAll("{'op':'"+op[0]+"','id':'Box#'"+op[1]+"}", "#", fmt.Sprint(i))
				}
				d, ops := open(b, boxes(count)), strings.Join(list, ",")
				for b.Loop() {
					edit(b, d, "", ops)
					d.Undo()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/entity")
			})
		}
	}
}
