package spans

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

const findStep = `
func $name(key $T) int {
	$takeDistance
	i := 0
	$searchHeads
	$searchFrame
	return $entry
}`

// searchFrame goes from a frame's number to a step's. The last frame may end in repeats.
const searchFrame = `
$readForm
head := $head
$distance = ($distance - head) >> shift
$i *= $frameSize
var ahead int
$search
if $i > $last {
	$i = $last
}`

// readForm leaves at where distance 0 of a frame would be, were it stored.
const readForm = `
form := $form
shift := form & 63
width := int(form>>6&7) + 1
mask := ^uint64(0) >> (uint(64-8*width) & 63)
at := int(form>>9)*$stored - width`

const readDistances = `
// _distances8 reads eight bytes of the distances, the lowest first.
func $name(at int) uint64 {
	s := $bytes
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}`

// distanceAt reads distance n of a frame whose form is read.
func distanceAt(w codeWriter, n code) code {
	read := w.HelperFunc("distances8", func(w codeWriter, name code) code {
		at := w.Local("at")
		bytes := w.BytesAt(distancesBlob, at, gocode.Join("+", at, gocode.Int(8)))
		return w.Fill(readDistances, holes{"name": name, "bytes": bytes})
	})
	return w.Fill(`$read(at+$n*width)&mask`, holes{"read": read, "n": n})
}

// halving moves i and at together, which spares each load a multiplication.
const halving = `
ahead = $probe
at += $half * width & ahead
$i += $half & ahead`

// halveFrame searches a frame whose form is read. Its probes take too many instructions to be made three at a time.
func halveFrame(w codeWriter, i, distance code) code {
	var steps []code
	for half := frameSize / 2; half > 0; half /= 2 {
		start := distanceAt(w, gocode.Int(half))
		parts := holes{"probe": probe(w, start, distance, -1), "half": gocode.Int(half), "i": i}
		steps = append(steps, w.Fill(halving, parts))
	}
	return gocode.Lines(steps...)
}

func formCode(w codeWriter, frame gocode.Operand) code {
	return w.Fill(readForm, holes{"form": w.StoredKey(formGuide, frame), "stored": gocode.Int(frameSize - 1)})
}

func (s *stepped) Locate(w codeWriter, miss code) lookup.Location {
	return w.LocateByFind(findDoes, miss, func(w codeWriter, name code) code {
		i := gocode.Variable(w.Local("i"))
		distance := w.Local("distance")
		headAt := func(frame gocode.Operand) code { return w.StoredKey(headGuide, frame) }
		parts := holes{
			"name":         name,
			"T":            w.Type(w.Inputs[0].Type),
			"takeDistance": takeDistance(w, s.frameCount()*s.perFrame),
			"searchHeads":  search(w, i.Code, distance, s.frameCount(), headAt),
			"searchFrame":  nil,
			"entry":        s.entryOf(w, i),
		}
		if s.perFrame > 1 {
			parts["searchFrame"] = w.Fill(searchFrame, holes{
				"readForm":  formCode(w, i),
				"distance":  distance,
				"head":      headAt(i),
				"search":    halveFrame(w, i.Code, distance),
				"i":         i.Code,
				"frameSize": gocode.Int(frameSize),
				"last":      gocode.Int(s.steps - 1),
			})
		}
		return w.Fill(findStep, parts)
	})
}

// entryOf is the number of a step's answer, or -1 for a gap.
func (s *stepped) entryOf(w codeWriter, step gocode.Operand) code {
	parts := holes{"mark": w.StoredKey(markGuide, step), "step": step.Code}
	if s.isNumbered {
		return w.Fill(`int($mark) - 1`, parts)
	}
	return w.Fill(`$step | (int($mark) - 1)`, parts)
}

const eachStep = `
for i := 0; i < $steps; i++ {
	entry := $entry
	if entry < 0 {
		continue
	}
	$visit
}`

func (s *stepped) Each(w codeWriter, visit lookup.Visit) code {
	i := gocode.Variable(w.Local("i"))
	parts := holes{"input": w.HelperFunc("input", inputFunc), "start": w.HelperFunc("start", s.startFunc), "i": i.Code}
	ends := []code{w.Fill(`$input($start($i))`, parts), w.Fill(`$input($start($i+1) - 1)`, parts)}
	return w.Fill(eachStep, holes{
		"steps": gocode.Int(s.steps),
		"entry": s.entryOf(w, i),
		"visit": visit(gocode.Variable(w.Local("entry")), ends),
	})
}

const (
	startOfStep = `
// _start returns where step i starts, as a distance from the least input. After the last it wraps to 0.
func $name(i int) uint64 {
	if i == $steps {
		return 0
	}
	$returnStart
}`
	returnFramedStart = `
frame, n := $i/$frameSize, $i%$frameSize
if n == 0 {
	return $head
}
$readForm
return $head + ($distance)<<shift`
)

func (s *stepped) startFunc(w codeWriter, name code) code {
	i := gocode.Variable(w.Local("i"))
	parts := holes{"name": name, "steps": gocode.Int(s.steps)}
	if s.perFrame == 1 {
		parts["returnStart"] = jen.Return(w.StoredKey(headGuide, i))
		return w.Fill(startOfStep, parts)
	}
	frame := gocode.Variable(w.Local("frame"))
	parts["returnStart"] = w.Fill(returnFramedStart, holes{
		"i":         i.Code,
		"frameSize": gocode.Int(frameSize),
		"head":      w.StoredKey(headGuide, frame),
		"readForm":  formCode(w, frame),
		"distance":  distanceAt(w, w.Local("n")),
	})
	return w.Fill(startOfStep, parts)
}

const (
	inputAtDistance = `
// _input returns the input that has a distance from the least.
func $name(distance uint64) $T {
	$openEnds
	return $T($value)
}`
	openEnds = `
if $distance == 0 {
	return math.MinInt
}
if $distance == math.MaxUint64 {
	return math.MaxInt
}`
)

func inputFunc(w codeWriter, name code) code {
	t := w.Inputs[0].Type
	distance := w.Local("distance")
	value := gocode.Join("-", distance, distanceOfZero(w))
	parts := holes{"name": name, "T": w.Type(t), "openEnds": nil, "value": value}
	if t.Kind == table.Int { // whose extremes a conversion would lose on a 32-bit target
		parts["openEnds"] = w.Fill(openEnds, holes{"distance": distance})
	}
	return w.Fill(inputAtDistance, parts)
}
