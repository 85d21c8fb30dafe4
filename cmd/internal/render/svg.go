package render

import (
	"bufio"
	"fmt"
	"html"
	"image/color"
	"io"
	"unicode"
)

// maxSVGCells is the most cells of a picture in SVG, which takes a line for each.
const maxSVGCells = 1 << 18

// writeSVG draws a picture. Its title is what a screen reader says.
func writeSVG(w io.Writer, p Picture, title string) error {
	out := bufio.NewWriter(w)
	width, height := p.extent()
	width, height = width+2*tileMargin, height+2*tileMargin
	pixels := max(2, p.pixelsPerCell())
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img" `+
		`width="%d" height="%d" viewBox="%d %[3]d %d %d" font-family="sans-serif" font-weight="bold" `+
		`text-anchor="middle">`+"\n", width*pixels/tileSide, height*pixels/tileSide, -tileMargin, width, height)
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(Printable(title)))
	fmt.Fprintf(out, `<rect x="%d" y="%[1]d" width="%d" height="%d" fill="%s"/>`+"\n",
		-tileMargin, width, height, hexColor(backgroundColor()))
	ids, numbered := map[tile]int{}, p.Numbered()
	for i := range p.Board.Cells {
		t := p.tile(i)
		if _, defined := ids[t]; !defined {
			ids[t] = len(ids)
			defineTile(out, ids[t], p.shapes(t, numbered, unicode.IsGraphic))
		}
		x, y := p.corner(i)
		fmt.Fprintf(out, `<use xlink:href="#t%d" x="%d" y="%d"/>`+"\n", ids[t], x, y)
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func defineTile(out io.Writer, id int, shapes []shape) {
	fmt.Fprintf(out, `<defs><g id="t%d">`, id)
	for _, s := range shapes {
		switch fill := hexColor(s.fill); {
		case s.text != "":
			fmt.Fprintf(out, `<text x="%g" y="%.0f" font-size="%g" fill="%s">%s</text>`,
				s.x, s.baseline(), s.size, fill, html.EscapeString(s.text))
		case s.hexagon:
			fmt.Fprintf(out, `<path d="M%g %gl%.1f %gv%gl-%.1[3]f %[4]gl-%.1[3]f -%[4]gv-%[5]gz" fill="%s"/>`,
				s.x, s.y-s.size/2, s.size/2*cos30, s.size/4, s.size/2, fill)
		default:
			fmt.Fprintf(out, `<rect x="%g" y="%g" width="%g" height="%[3]g" rx="%g" fill="%s"/>`,
				s.x-s.size/2, s.y-s.size/2, s.size, s.radius, fill)
		}
	}
	fmt.Fprintln(out, "</g></defs>")
}

func hexColor(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
