package chart

import (
	"fmt"
	"html/template"
	"math"
)

// A Chart is one field, in one panel or several.
type Chart struct {
	Title, Note string
	Panels      []*Panel
}

// Bytes is about what the chart adds to a page.
func (c Chart) Bytes() (total int) {
	for _, p := range c.Panels {
		total += 100 * len(p.Texts)
		for _, path := range p.Paths {
			total += len(path.Data)
		}
		for _, image := range p.Images {
			total += len(image.URL) * 9 / 8 // a template escapes each +
		}
	}
	return total
}

// A Panel is one picture, in pixels. Paths cover images, and texts cover both.
type Panel struct {
	Label         string
	Width, Height int
	Images        []Image
	Paths         []Path
	Texts         []Text
}

// An Image is a PNG in a data URL, stretched over a rectangle.
type Image struct {
	X, Y, Width, Height int
	URL                 template.URL
}

// A Path is a stroke in SVG's notation. Its class gives its colour.
type Path struct {
	Class string
	Width float64
	Data  string
}

// A Text is anchored at its start, middle or end.
type Text struct {
	X, Y         int
	Anchor, Text string
}

func (p *Panel) stroke(class string, width float64, format string, args ...any) {
	data := fmt.Sprintf(format, args...)
	if last := len(p.Paths) - 1; last >= 0 && p.Paths[last].Class == class && p.Paths[last].Width == width {
		p.Paths[last].Data += data
	} else {
		p.Paths = append(p.Paths, Path{class, width, data})
	}
}

func (p *Panel) write(x, y float64, anchor, text string) {
	p.Texts = append(p.Texts, Text{X: int(math.Round(x)), Y: int(math.Round(y)), Anchor: anchor, Text: text})
}

// bottomAxis labels the edge that runs from left, at height y.
func (p *Panel) bottomAxis(a axis, left, width, y float64, ticks int) {
	a.ticks(ticks, func(at float64, label string) {
		p.stroke("rule", 1, "M%.1f %.1fv5", left+at*width, y)
		p.write(left+at*width, y+18, "middle", label)
	})
	p.write(left+width/2, y+35, "middle", short(a.Name))
}
