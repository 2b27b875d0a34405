package pdf

import (
	"bytes"
	"math"
	"slices"

	reader "github.com/ledongthuc/pdf"
)

// A transform is the six numbers of a matrix in PDF. The conversions in its
// arithmetic forbid fusing, so that every processor finds the same text.
type transform [6]float64

var identity = transform{1, 0, 0, 1, 0, 0}

func (t transform) apply(x, y float64) (float64, float64) {
	return float64(x*t[0]) + float64(y*t[2]) + t[4], float64(x*t[1]) + float64(y*t[3]) + t[5]
}

func (t transform) moved(x, y float64) transform {
	t[4], t[5] = t.apply(x, y)
	return t
}

func (t transform) within(outer transform) (product transform) {
	product[4], product[5] = outer.apply(t[4], t[5])
	outer[4], outer[5] = 0, 0
	product[0], product[1] = outer.apply(t[0], t[1])
	product[2], product[3] = outer.apply(t[2], t[3])
	return product
}

// A style is the part of the graphics state that places text.
type style struct {
	page                   transform
	font                   *font
	size, stretch, leading float64
	spacing, wordSpacing   float64
}

// A pen follows a page's instructions, and writes the text that they show. It finds
// lines and spaces by position, since a PDF need not hold either.
type pen struct {
	style
	saved    []style
	line, at transform
	fonts    func(name string) *font

	out  *bytes.Buffer
	last struct{ right, y, size float64 } // of the glyph before, on the page
}

// writePage shares fonts with the other pages, by the text of their dictionaries.
func writePage(out *bytes.Buffer, page reader.Page, fonts map[string]*font) {
	p := pen{style: style{page: identity, stretch: 1}, line: identity, at: identity, out: out}
	named := map[string]*font{}
	p.fonts = func(name string) *font {
		if named[name] == nil {
			f := page.Font(name)
			key := f.V.String()
			if fonts[key] == nil {
				fonts[key] = readFont(f)
			}
			named[name] = fonts[key]
		}
		return named[name]
	}
	if contents := page.V.Key("Contents"); !contents.IsNull() {
		reader.Interpret(contents, p.obey)
	}
	out.WriteByte('\n')
}

func (p *pen) obey(stack *reader.Stack, operator string) {
	var operands [6]reader.Value // a missing one counts as zero
	var numbers transform
	for stack.Len() > 0 {
		if i, v := stack.Len()-1, stack.Pop(); i < len(operands) {
			operands[i], numbers[i] = v, v.Float64()
		}
	}
	switch operator {
	case "q":
		p.saved = append(p.saved, p.style)
	case "Q":
		if n := len(p.saved) - 1; n >= 0 {
			p.style, p.saved = p.saved[n], p.saved[:n]
		}
	case "cm":
		p.page = numbers.within(p.page)
	case "Tf":
		p.font, p.size = p.fonts(operands[0].Name()), numbers[1]
	case "Tc":
		p.spacing = numbers[0]
	case "Tw":
		p.wordSpacing = numbers[0]
	case "Tz":
		p.stretch = numbers[0] / 100
	case "TL":
		p.leading = numbers[0]
	case "BT":
		p.start(identity)
	case "Tm":
		p.start(numbers)
	case "TD":
		p.leading = -numbers[1]
		p.start(p.line.moved(numbers[0], numbers[1]))
	case "Td":
		p.start(p.line.moved(numbers[0], numbers[1]))
	case "T*", "'", `"`:
		p.start(p.line.moved(0, -p.leading))
		p.show(operands[0].RawString() + operands[2].RawString())
	case "Tj":
		p.show(operands[0].RawString())
	case "TJ":
		for i := range operands[0].Len() {
			item := operands[0].Index(i)
			p.show(item.RawString())
			p.advance(-item.Float64() / 1000 * p.size)
		}
	}
}

func (p *pen) start(line transform) { p.line, p.at = line, line }

func (p *pen) advance(by float64) { p.at = p.at.moved(by*p.stretch, 0) }

func (p *pen) show(codes string) {
	const spaceWidth = 0.15 // of the font's size
	if p.font == nil {
		return
	}
	for code := range slices.Chunk([]byte(codes), p.font.codeLength) {
		text, width := p.font.glyph(string(code))
		if string(code) == " " && width > 0 && text == " " { // its gap decides, since some programs kern with narrowed spaces
			p.advance(float64(width*p.size) + p.spacing + p.wordSpacing)
			continue
		}
		on := p.at.within(p.page)
		x, y, size := on[4], on[5], float64(on[0]*p.size*p.stretch)
		switch before := p.out.Bytes()[p.out.Len()-1]; {
		case before == '\n':
		case math.Abs(y-p.last.y) > p.last.size/2:
			p.out.WriteByte('\n')
		case x-p.last.right > p.last.size*spaceWidth && before != ' ':
			p.out.WriteByte(' ')
		}
		p.out.WriteString(text)
		p.last.right, p.last.y, p.last.size = x+float64(width*size), y, math.Abs(size)
		p.advance(float64(width*p.size) + p.spacing)
	}
}
