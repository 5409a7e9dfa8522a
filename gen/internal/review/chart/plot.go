package chart

import "slices"

// nearMarks leaves out the old cells that the new would only cover.
func (g *grid) nearMarks(cells []cell) []cell {
	near := make([]cell, len(cells))
	for bin := range cells {
		if slices.Contains(g.marked[max(bin-1, 0):min(bin+2, len(cells))], true) {
			near[bin] = cells[bin]
		}
	}
	return near
}

// plot draws the versions over one input, on top of bands where they differ.
func (g *grid) plot() *Panel {
	const left, width, top, height = 80.0, 440.0, 52.0, 150.0
	a := g.axes[0]
	p := &Panel{Label: "plot over " + a.Name, Width: left + width + 36, Height: top + height + 60}
	pitch := width / float64(a.bins)
	x := func(bin int) float64 { return left + (float64(bin)+0.5)*pitch }
	y := func(value float64) float64 { return top + height*(1-g.all.fraction(value)) }
	oddY := [...]float64{top - 26, top - 13, top + height + 13}

	g.valueTicks(func(at float64, label string) {
		p.stroke("rule", 1, "M%.1f %.1fh%.1f", left, top+height*(1-at), width)
		p.write(left-8, top+height*(1-at)+4, "end", label)
	})
	for i, name := range g.oddities {
		if g.all.odd[i] {
			p.write(left-8, oddY[i]+4, "end", short(name))
		}
	}
	p.stroke("rule", 1, "M%.1f %.1fh%.1f", left, top+height+20, width)
	p.bottomAxis(a, left, width, top+height+20, 6)
	for bin, marked := range g.marked {
		if marked {
			p.stroke("band", max(pitch, 5), "M%.1f %.1fv%.1f", x(bin), top-32, height+52)
		}
	}
	for bin, marked := range g.marked {
		if marked {
			p.stroke("mark", 5, "M%.1f %.1fh0", x(bin), top+height+20)
		}
	}

	legend := left
	explain := func(class, meaning string, width float64) {
		p.stroke(class, width, "M%.1f 10h16", legend)
		p.write(legend+22, 14, "start", meaning)
		legend += 80
	}
	for _, name := range []string{"old", "new"} {
		const thickness = 2.0
		cells := g.cells[name]
		if cells == nil {
			continue
		}
		if name == "old" && g.marked != nil {
			cells = g.nearMarks(cells)
		}
		for bin, c := range cells { // the line, which a gap breaks
			if c.count > 0 && bin > 0 && cells[bin-1].count > 0 {
				p.stroke(name, thickness, "M%.1f %.1fL%.1f %.1f", x(bin-1), y(cells[bin-1].mean), x(bin), y(c.mean))
			}
		}
		dot := thickness + min(max(pitch/3, 0.5), 3.5)
		for bin, c := range cells {
			if c.count > 0 {
				p.stroke(name, dot, "M%.1f %.1fV%.1f", x(bin), y(c.min), y(c.max))
			}
		}
		for bin, c := range cells {
			for i, odd := range c.odd {
				if odd {
					p.stroke(name, thickness+4, "M%.1f %.1fh0", x(bin), oddY[i])
				}
			}
		}
		if g.diff != nil {
			explain(name, name, thickness)
		} else {
			explain(name, short(g.typ.String()), thickness)
		}
	}
	if slices.Contains(g.marked, true) {
		explain("band", "differs", 12)
	} else if g.marked != nil {
		p.write(legend, 14, "start", "no difference")
	}
	return p
}
