package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/cmd/internal/render/heatmap"
	"github.com/gridstamp/gridstamp/cmd/internal/render/overview"
	"github.com/gridstamp/gridstamp/grid"
	"github.com/gridstamp/gridstamp/internal/crs"
	"github.com/gridstamp/gridstamp/place"
)

// How much a report shows.
const (
	maxListed    = 20 // placements
	maxShownSide = 16 // cells
	shownMargin  = 2  // cells round a placement
)

// A placeReport tells people the answer of a Place.
type placeReport struct {
	*job.Placed
	count  string // as it was asked for
	screen render.Screen
	// surroundings holds the cells of areaToShow. It is nil where the input could not be read again.
	surroundings *grid.Costs
}

func (r *placeReport) write(w io.Writer) {
	style := map[place.Status]render.Style{place.Optimal: render.Good, place.Impossible: render.Bad}[r.status()]
	if style == "" {
		style = render.Caution
	}
	headline := r.headline()
	paragraph := strings.TrimSpace(r.screen.Wrap(headline + " " + r.verdict()))
	if len(r.Unmet) > 0 && r.Feature == nil { // a condition stays on one line
		paragraph = headline + "\n" + r.verdict()
	}
	fmt.Fprintln(w, strings.Replace(paragraph, headline, r.screen.Paint(style, headline), 1))
	fmt.Fprint(w, r.unmetByFeature())
	r.writeSetting(w)
	r.writeSurroundings(w)
	r.writeTable(w)
}

// shortCost drops the last digits of a float, which only show how it was stored.
func shortCost(cost place.Cost) string {
	if _, whole := cost.Int64(); whole {
		return cost.String()
	}
	return heatmap.Rounded(cost.Float64(), 9)
}

// writeSetting says how the grid was read, and what the stamps and the gap came to on it.
func (r *placeReport) writeSetting(w io.Writer) {
	if r.Georef == nil {
		return
	}
	t := &r.Georef.Transform
	suffixes := map[string]string{crs.Metre: " m", crs.Foot: " ft", crs.SurveyFoot: " ft", crs.Degree: "°"}
	length := suffixes[r.Georef.Unit]
	size := heatmap.Rounded(math.Hypot(t[2], t[5]), 6)
	if width := heatmap.Rounded(math.Hypot(t[1], t[4]), 6); width != size {
		size += "x" + width
	}
	fmt.Fprintf(w, "The grid has %dx%d cells of %s%s", r.Rows, r.Cols, size, cmp.Or(length, " map units"))
	if r.Georef.EPSG != 0 {
		fmt.Fprintf(w, ", in %s", r.CRS)
	}
	fmt.Fprintln(w, ".")
	if r.Period > 0 {
		fmt.Fprintln(w, "It goes round the world, so a placement may pass one edge and go on at the other.")
	}
	for _, made := range r.Footprints {
		fmt.Fprintf(w, "The stamp %.40s covers %s (%dx%d)",
			render.Printable(made.Name), render.Count(made.Cells, "cell"), made.Rows, made.Cols)
		if made.SquareMetres > 0 {
			fmt.Fprintf(w, ", or %s m² on the ground", roundedArea(made.SquareMetres))
		} else if strings.HasPrefix(length, " ") {
			fmt.Fprintf(w, ", or %s%s²", roundedArea(made.Area), length)
		}
		fmt.Fprintln(w, ".")
	}
	if r.Gap > 0 {
		fmt.Fprintf(w, "The gap is %s.\n", render.Count(r.Gap, "cell"))
	}
}

func roundedArea(area float64) string {
	whole, fraction, _ := strings.Cut(heatmap.Rounded(area, 4), ".")
	return strings.TrimSuffix(render.GroupDigits(whole)+"."+fraction, ".")
}

// marked returns the placements that the surroundings show. Those of --top may overlap, so only the first.
func (r *placeReport) marked() []place.Placement {
	if r.count != "" {
		return r.Placements
	}
	return r.Placements[:min(1, len(r.Placements))]
}

// areaToShow returns the cells round all marked placements or else round the first, if they are few enough.
func (r *placeReport) areaToShow() image.Rectangle {
	marked := r.marked()
	for _, shown := range [][]place.Placement{marked, marked[:min(1, len(marked))]} {
		var box image.Rectangle
		for _, p := range shown {
			box = box.Union(p.Shape().Box.Add(image.Pt(p.Col, p.Row)))
		}
		if side := max(box.Dx(), box.Dy()); side > 0 && side <= maxShownSide {
			return box.Inset(-min(shownMargin, (maxShownSide-side)/2)).Intersect(image.Rect(0, 0, r.Cols, r.Rows))
		}
	}
	return image.Rectangle{}
}

// writeSurroundings prints the costs round the placements, with the covered ones in brackets.
func (r *placeReport) writeSurroundings(w io.Writer) {
	if r.surroundings == nil { // as after a merge, whose outlines have no cells either
		return
	}
	cells, area := r.surroundings, r.areaToShow()
	covering, texts := r.covering(area), cellTexts(cells.Float64)
	width := len(strconv.Itoa(area.Max.X - 1))
	for _, text := range texts {
		width = max(width, len(text))
	}
	labelWidth := len(strconv.Itoa(area.Max.Y - 1))
	if labelWidth+3+area.Dx()*(width+2) > r.screen.Width {
		return
	}
	line := fmt.Sprintf("  %*s ", labelWidth, "")
	for col := area.Min.X; col < area.Max.X; col++ {
		line += fmt.Sprintf(" %*d ", width, col)
	}
	fmt.Fprintf(w, "\n%s\n", r.screen.Paint(render.Faint, strings.TrimRight(line, " ")))
	for row := range cells.Rows {
		line = r.screen.Paint(render.Faint, fmt.Sprintf("  %*d ", labelWidth, area.Min.Y+row))
		for col, text := range texts[row*cells.Cols:][:cells.Cols] {
			if rank := covering[area.Min.Add(image.Pt(col, row))]; rank > 0 {
				// Neighbouring placements differ in their brackets and their colour.
				kind := (rank - 1) % 4
				framed := fmt.Sprintf("%c%*s%c", "[({<"[kind], width, text, "])}>"[kind])
				line += r.screen.Paint(render.Style("1;7;"+strconv.Itoa(32+kind)), framed)
			} else {
				line += fmt.Sprintf(" %*s ", width, text)
			}
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}

// covering returns the rank of the marked placement on each cell of an area that has one.
func (r *placeReport) covering(area image.Rectangle) map[image.Point]int {
	ranks := map[image.Point]int{}
	for i, p := range r.marked() {
		for _, shown := range r.Appearances(p) {
			anchor := image.Pt(shown.Col, shown.Row)
			if !p.Shape().Box.Add(anchor).Overlaps(area) {
				continue
			}
			for _, run := range p.Shape().Runs {
				for col := run.From; col < run.To; col++ {
					ranks[anchor.Add(image.Pt(col, run.Row))] = i + 1
				}
			}
		}
	}
	return ranks
}

func cellTexts(costs []float64) []string {
	scale, texts := overview.NewScale(costs), make([]string, len(costs))
	for i, cost := range costs {
		texts[i] = "_"
		if !math.IsNaN(cost) {
			texts[i] = heatmap.Rounded(cost, heatmap.Digits(scale.Low, scale.High))
		}
	}
	return texts
}

func (r *placeReport) writeTable(w io.Writer) {
	table, total := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight), 0
	for _, result := range r.All {
		for i, p := range result.Placements[:min(len(result.Placements), max(0, maxListed-total))] {
			headings, texts := r.tableRow(result, p, i+1)
			if total+i == 0 {
				fmt.Fprintf(table, "\n%s\n", headings)
			}
			fmt.Fprintln(table, texts)
		}
		total += len(result.Placements)
	}
	_ = table.Flush() // Main reports a failed write
	if more := total - maxListed; more > 0 {
		fmt.Fprintf(w, "  and %s more; --json or --out FILE.csv lists them all\n", render.Thousands(more))
	}
}

// tableRow returns the table's headings and a placement's row, with a tab after each column.
func (r *placeReport) tableRow(result *place.Result, p place.Placement, rank int) (headings, texts string) {
	add := func(heading string, value any) {
		headings, texts = headings+heading+"\t", texts+fmt.Sprint(value)+"\t"
	}
	if result.Feature != nil {
		add("feature", featureLabel(result))
	}
	add("#", rank)
	add("row", p.Row)
	add("col", p.Col)
	if r.Georef != nil {
		// A hundredth of a cell is near enough.
		t := &r.Georef.Transform
		decimals := max(0, int(math.Ceil(2-math.Log10(math.Abs(t[1]*t[5]-t[2]*t[4]))/2)))
		add("x", strconv.FormatFloat(*p.X, 'f', decimals, 64))
		add("y", strconv.FormatFloat(*p.Y, 'f', decimals, 64))
	}
	if p.Footprint != nil {
		add("footprint", r.footprintLabel(*p.Footprint))
	}
	if p.Angle == nil {
		add("stamp", stampLabel(p))
	} else {
		add("angle", fmt.Sprintf("%g°", *p.Angle))
	}
	add(string(r.Score), shortCost(p.Cost))
	if r.Score == place.ScoreSum && p.Shape() != nil {
		add("mean", heatmap.Rounded(p.Cost.Float64()/p.Shape().Weight, 6))
	}
	for i, name := range cmp.Or(p.Measures, &place.Measures{}).Names {
		if name != string(r.Score) {
			add(name, heatmap.Rounded(p.Measures.Values[i].Float64(), 6))
		}
	}
	return headings, texts
}

// featureLabel gives a feature's number, and its name if it has one.
func featureLabel(result *place.Result) string {
	var properties struct{ Name string }
	_ = json.Unmarshal(result.Properties, &properties) // any other JSON has no name
	if properties.Name == "" {
		return strconv.Itoa(*result.Feature)
	}
	return fmt.Sprintf("%d (%.24s)", *result.Feature, render.Printable(properties.Name))
}

// footprintLabel gives the number of a --stamp, and its name if the result has that.
func (r *placeReport) footprintLabel(index int) string {
	if index < 0 || index >= len(r.Footprints) {
		return strconv.Itoa(index)
	}
	return fmt.Sprintf("%d (%.24s)", index, render.Printable(r.Footprints[index].Name))
}

// stampLabel shows which way a stamp lies: by its picture, or by its size if the picture is large or plain.
func stampLabel(p place.Placement) string {
	const maxPictured = 16
	index, shape := p.Stamp, p.Shape()
	stamp := shape.Stamp
	rows, cols := stamp.Size()
	if rows*cols > maxPictured || shape.Weight == float64(rows*cols) && shape.Cells == rows*cols {
		return fmt.Sprintf("%d (%dx%d)", index, rows, cols)
	}
	picture := []byte(strings.Repeat(strings.Repeat(".", cols)+"/", rows))
	for _, offset := range stamp.Offsets() {
		picture[(offset.Row+(rows-1)/2)*(cols+1)+offset.Col+(cols-1)/2] = '#'
	}
	return fmt.Sprintf("%d (%s)", index, picture[:len(picture)-1])
}
