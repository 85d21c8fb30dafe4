package web

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/chromedp"
)

func design(p *tab) {
	p.open("view=design")
	p.wantText("#facts", "1 in 4")
	p.want(`$("#quiet-patterns").childElementCount`, "2")
	p.wantText("#histogram", "15 presses")
	p.wantText("#histogram tbody tr:last-child", "7,350")

	p.drop("boards.txt", "10\n\n01\n\n11\n")
	p.wantText("#class-list", "3 boards in 2 classes: 1 pair")
	p.want(`$("#class-list section").querySelectorAll("canvas").length`, "2")

	p.set("#par-from", "7", "#par-to", "9", "#level-count", "1")
	p.click("#levels-form .primary")
	p.wantText("#save-pack", "3 levels")
	p.wantText("#levels-command", "gridstamp generate --size 5x5 --presses 7..9")
	pack := p.download("#save-pack", "pack.jsonl")
	vetted := newSite(p.T, nil).post("solve", `{"file":"pack.jsonl","batch":true,"summary":true}`, "pack.jsonl", pack)
	if strings.Count(vetted.body, `"par_check":"right"`) != 3 {
		p.Errorf("the pack\n%sis vetted as\n%s", pack, vetted.body)
	}
	p.click("#level-list button:last-child")
	p.wantText(verdict, "Proved9 presses")
}

func sites(p *tab) {
	p.open("view=sites")
	p.wantText("#sites-verdict", "Proved")
	p.wantText("#read-out", "90 × 135 cells")
	var collection struct{ Features []any }
	if err := json.Unmarshal([]byte(p.download("#site-downloads button", "sites.geojson")), &collection); err != nil || len(collection.Features) != 5 {
		p.Errorf("the GeoJSON has %d features, %v", len(collection.Features), err)
	}

	p.set("#footprint", "rect:90m")
	p.settle()
	p.wantText("#sites-verdict", "Proved")

	p.set("#raster-text", "5 1 1 5 100", "#footprint", "##", "#site-count", "2", "#site-gap", "0")
	p.wantText("#sites-verdict", "Total 12")
	p.wantText("#place-command", "gridstamp place costs.txt --stamp '##' --count 2")
	if table := p.download("#site-downloads button:last-child", "sites.csv"); strings.Count(table, "\n") != 3 {
		p.Errorf("the CSV is %q", table)
	}

	file := filepath.Join(p.TempDir(), "plot.csv")
	if err := os.WriteFile(file, []byte(strings.ReplaceAll(house, " ", ";")), 0o600); err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.SetUploadFiles("#raster-file", []string{file}))
	p.set("#site-count", "1")
	p.wantText("#sites-verdict", "Best sum 3")
	p.clickCell("#footprint-editor", 5, 2, 1)
	p.clickCell("#footprint-editor", 5, 3, 2)
	p.wantText("#sites-verdict", "Best sum 7")

	readOut := func(want string) {
		p.Helper()
		p.do(chromedp.MouseClickXY(p.point("#map", 0.5, 0.5)))
		p.wantText("#read-out", want)
	}
	plain := strings.Repeat(strings.Repeat("9 ", 40)+"9\n", 20)
	p.set("#raster-text", plain+strings.Repeat("9 ", 10)+"1.5 1 1"+strings.Repeat(" 9", 28)+"\n"+plain, "#footprint", "###")
	p.wantText("#read-out", "41 × 41")
	readOut("row 20, column 20: 9")
	p.click("#site-table button")
	readOut("row 20, column 11: 1")
}

// spreadsheet follows the page's advice from a pasted table to an answer.
func spreadsheet(p *tab) {
	p.open("view=sites")
	p.pasteOver("\tA\tB\nnorth\t1\t2\nsouth\t4\t8\n")
	p.wantText("#map-status .error", "First row: names")
	p.click("#map-status .error button")
	p.want("document.activeElement.id", "raster-header")
	p.set("#raster-header", "true", "#raster-labels", "true")
	p.wantText("#sites-verdict", "doesn't fit in a grid of 2 × 2 cells")
	p.set("#footprint", "#", "#site-count", "1", "#raster-nodata", "1")
	p.wantText("#sites-verdict", "Best sum 2")

	// The next raster is read afresh, with its first row, its first column and its 1.
	p.drop("next.csv", "1,5\n6,7\n")
	p.wantText("#sites-verdict", "Best sum 1")
}

// phone wants every view to fit a narrow screen, and every control to have a name.
func phone(p *tab) {
	p.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch))
	p.open("v=1&size=1x1&board=2.g")
	p.do(chromedp.TapXY(p.point("#board", 0.5, 0.5)))
	p.wantText(verdict, "Solved in 1 press")
	for _, view := range []string{"puzzle", "design", "sites"} {
		p.click("#show-" + view)
		p.settle()
		if width := evaluate[int](p, "document.documentElement.scrollWidth"); width > 360 {
			p.Errorf("the %s view is %d pixels wide", view, width)
		}
		if nameless := evaluate[[]string](p, `[...document.querySelectorAll("button, input, select, textarea, [tabindex]")]
			.filter((e) => e.checkVisibility() && !(e.ariaLabel || e.labels?.length || e.matches("button, code") && e.textContent))
			.map((e) => e.outerHTML)`); len(nameless) > 0 {
			p.Errorf("the %s view has controls without a name: %v", view, nameless)
		}
	}
}
