package chart

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/color"
	"image/png"
)

const mapLeft, mapTop, mapSide = 76, 26, 288

// The ramp is viridis (van der Walt and Smith), which reads the same in grey. The
// other colours are none of its own, and show on light and dark.
var (
	ramp = [...]color.NRGBA{
		rgb(68, 1, 84), rgb(59, 82, 139), rgb(33, 145, 140), rgb(94, 201, 98), rgb(253, 231, 37),
	}
	oddColours = [oddSlots]color.NRGBA{rgb(150, 150, 150), rgb(255, 110, 30), rgb(255, 150, 230)}
	markColour = rgb(240, 50, 110)
)

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: 255} }

func shade(fraction float64) color.NRGBA {
	at := fraction * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + (at-float64(i))*(float64(b)-float64(a))) }
	return rgb(mix(ramp[i].R, ramp[i+1].R), mix(ramp[i].G, ramp[i+1].G), mix(ramp[i].B, ramp[i+1].B))
}

// heatMaps draws each version, the legend, and where they differ. The first input
// runs down, as in a matrix.
func (g *grid) heatMaps() (panels []*Panel) {
	for _, name := range []string{"old", "new"} {
		if cells := g.cells[name]; cells != nil {
			if g.diff == nil {
				name = ""
			}
			panels = append(panels, g.heatMap(name, func(i int) color.NRGBA { return g.colour(&cells[i]) }))
		}
	}
	panels = append(panels, g.legend())
	if g.marked != nil {
		panels = append(panels, g.heatMap("where they differ", func(i int) (c color.NRGBA) {
			if g.marked[i] {
				return markColour
			}
			return c
		}))
	}
	return panels
}

func (g *grid) colour(c *cell) (none color.NRGBA) {
	for i, odd := range c.odd {
		if odd && (c.count == 0 || !g.oddities.areLabels()) { // labels are too common to hide numbers
			return oddColours[i]
		}
	}
	if c.count == 0 {
		return none
	}
	return shade(g.all.fraction(c.oddest()))
}

func (g *grid) heatMap(title string, colour func(cell int) color.NRGBA) *Panel {
	down, across := g.axes[0], g.axes[1]
	p := &Panel{Label: title + " heat map", Width: mapLeft + mapSide + 30, Height: mapTop + mapSide + 42}
	p.paint(Image{X: mapLeft, Y: mapTop, Width: mapSide, Height: mapSide}, across.bins, down.bins, colour)
	p.stroke("rule", 1, "M%d %dh%dv%[3]dh-%[3]dz", mapLeft, mapTop, mapSide)
	p.write(mapLeft+mapSide/2, mapTop-10, "middle", title)
	p.write(mapLeft-8, mapTop-10, "end", short(down.Name)+" ↓")
	down.ticks(6, func(at float64, label string) { p.write(mapLeft-8, mapTop+at*mapSide+4, "end", label) })
	p.bottomAxis(across, mapLeft, mapSide, mapTop+mapSide, 4)
	g.ringMarks(p)
	return p
}

// maxRings is the most marked cells that are few enough to miss.
const maxRings = 24

// ringMarks draws a ring around each cell that differs, if those are few.
func (g *grid) ringMarks(p *Panel) {
	down, across := g.axes[0], g.axes[1]
	var marked []int
	for i := range g.marked {
		if g.marked[i] {
			marked = append(marked, i)
		}
	}
	if len(marked) > maxRings {
		return
	}
	for _, cell := range marked {
		x := (float64(cell%across.bins) + 0.5) / float64(across.bins)
		y := (float64(cell/across.bins) + 0.5) / float64(down.bins)
		p.stroke("mark", 2, "M%.1f %.1fa9 9 0 1 0 0 18a9 9 0 1 0 0-18", mapLeft+x*mapSide, mapTop+y*mapSide-9)
	}
}

func (g *grid) legend() *Panel {
	const steps, height = 64, 200
	p := &Panel{Label: "legend", Width: 100, Height: mapTop + mapSide + 42}
	fromTheTop := func(i int) color.NRGBA { return shade(1 - float64(i)/(steps-1)) }
	p.paint(Image{Y: mapTop, Width: 14, Height: height}, 1, steps, fromTheTop)
	g.valueTicks(func(at float64, label string) { p.write(20, mapTop+height*(1-at)+4, "start", label) })
	for i, name := range g.oddities {
		if y := mapTop + height + 20*(i+1); g.all.odd[i] {
			p.paint(Image{Y: y, Width: 14, Height: 14}, 1, 1, func(int) color.NRGBA { return oddColours[i] })
			p.write(20, float64(y+11), "start", short(name))
		}
	}
	return p
}

// paint fills a place with cells, numbered row by row.
func (p *Panel) paint(place Image, columns, rows int, colour func(cell int) color.NRGBA) {
	picture := image.NewNRGBA(image.Rect(0, 0, columns, rows))
	for i := range columns * rows {
		picture.SetNRGBA(i%columns, i/columns, colour(i))
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, picture) // it is not empty, and the buffer cannot fail
	place.URL = template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()))
	p.Images = append(p.Images, place)
}
