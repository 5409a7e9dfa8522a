package chart

import (
	"encoding/base64"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

func TestAShareIsOfTheEntriesWithThatValue(t *testing.T) {
	axis := &summary.Axis{
		Type:    &table.Type{Kind: table.Int},
		Range:   table.Range{Kind: table.Int, Max: 3},
		Entries: []int{10, 4, 0, 8},
	}
	got := sharesOf(&summary.Spread{Axis: axis, Counts: []int{5, 1, 0, 8}})
	if want := []float64{0.5, 0.25, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHeatMapHasTheColoursOfItsLegend(t *testing.T) {
	dark, middle, bright := rgb(68, 1, 84), rgb(33, 145, 140), rgb(253, 231, 37)
	g := &grid{all: cell{count: 3, min: 10, max: 30}}
	colourOf := func(x float64) color.NRGBA { return g.colour(&cell{count: 1, min: x, max: x, mean: x}) }
	if colourOf(10) != dark || colourOf(20) != middle || colourOf(30) != bright {
		t.Errorf("from the least to the greatest, the colours are %v, %v and %v", colourOf(10), colourOf(20), colourOf(30))
	}

	g.typ = &table.Type{Kind: table.Int}
	_, encoded, _ := strings.Cut(string(g.legend().Images[0].URL), ",")
	legend, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		t.Fatal(err)
	}
	top, bottom := legend.At(0, 0), legend.At(0, legend.Bounds().Dy()-1)
	if color.NRGBAModel.Convert(top) != bright || color.NRGBAModel.Convert(bottom) != dark {
		t.Errorf("the legend runs from %v down to %v", top, bottom)
	}
}
