package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// TestPage drives the page in Chromium, as a user would. Each scenario gets a tab, and fails on any console error.
func TestPage(t *testing.T) {
	chromium := startChromium(t)
	s := newSite(t, nil)
	for _, scenario := range []struct {
		name string
		run  func(*tab)
	}{
		{"mouse play", mousePlay},
		{"keyboard play", keyboardPlay},
		{"solutions play out", solutionsPlayOut},
		{"editing", editing},
		{"impossible board", impossibleBoard},
		{"wiring", wiring},
		{"pasting", pasting},
		{"stop and overtake", stopAndOvertake},
		{"stopped server", stoppedServer},
		{"share link", shareLink},
		{"version 1 links", version1Links},
		{"design", design},
		{"sites", sites},
		{"spreadsheet", spreadsheet},
		{"phone", phone},
	} {
		t.Run(scenario.name, func(t *testing.T) { scenario.run(newTab(t, chromium, s.url)) })
	}
}

func startChromium(t *testing.T) context.Context {
	names := []string{os.Getenv("GRIDSTAMP_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	const missing = "the page's tests need Chromium: put it on the PATH, or name it in GRIDSTAMP_BROWSER"
	if found < 0 && os.Getenv("GRIDSTAMP_REQUIRE_BROWSER") != "" {
		t.Fatal(missing)
	} else if found < 0 {
		t.Skip(missing)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[found]),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // its sandbox refuses to start as root
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	ctx, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab shows the page. Its methods end the test if they fail, and wait for conditions, never for a time.
type tab struct {
	*testing.T
	ctx context.Context
	url string
}

func newTab(t *testing.T, chromium context.Context, url string) *tab {
	ctx, closeTab := chromedp.NewContext(chromium)
	var listening sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	messages := chromedp.Console(ctx)
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) {
				t.Errorf("the console says %v (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	})
	p := &tab{t, ctx, url}
	p.do(chromedp.EmulateViewport(1400, 1000))
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// evaluate runs a script, in which $ is querySelector.
func evaluate[T any](p *tab, format string, args ...any) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	script := fmt.Sprintf(format, args...)
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T]("{ const $ = (s) => document.querySelector(s); "+script+" }", chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatalf("%s: %v", script, err)
	}
	return value
}

// open loads the page in a blank tab, and waits until it has nothing more to fetch.
func (p *tab) open(fragment string) {
	p.Helper()
	p.do(chromedp.Navigate(p.url + "#" + fragment))
	p.wantText("#game", "merlin")
	p.settle()
}

// follow goes to a link as if it were pasted over the open page's, and returns the page's remark on it.
func (p *tab) follow(fragment string) string {
	p.Helper()
	remark := evaluate[string](p, `history.replaceState(null, "", "#" + %q); $("#toasts").replaceChildren();
		dispatchEvent(new Event("hashchange")); $("#toasts").textContent`, fragment)
	p.settle()
	return remark
}

// until waits for read to return a text that holds want.
func (p *tab) until(what, want string, read func() string) {
	p.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if got := read(); strings.Contains(got, want) {
			return
		} else if time.Now().After(deadline) {
			p.Fatalf("%s is %.500q, want %q in it", what, got, want)
		}
	}
}

func (p *tab) want(script, want string) {
	p.Helper()
	p.until(script, want, func() string { return evaluate[string](p, "String(%s)", script) })
}

func (p *tab) text(selector string) string {
	p.Helper()
	return evaluate[string](p, "$(%q)?.textContent ?? ''", selector)
}

func (p *tab) wantText(selector, want string) {
	p.Helper()
	p.until(selector, want, func() string { return p.text(selector) })
}

// settle waits until no job is running.
func (p *tab) settle() {
	p.Helper()
	p.want(`$("[aria-busy=true]")?.id ?? "idle"`, "idle")
}

// point scrolls to an element, and returns the place at these shares of its width and height.
func (p *tab) point(selector string, across, down float64) (x, y float64) {
	p.Helper()
	p.want(fmt.Sprintf("$(%q)?.checkVisibility()", selector), "true")
	point := evaluate[[2]float64](p, `const e = $(%q); e.scrollIntoView({block: "nearest"});
		new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))).then(() => {
			const box = e.getBoundingClientRect();
			return [box.left + %v * box.width, box.top + %v * box.height];
		})`, selector, across, down)
	return point[0], point[1]
}

// click waits for running jobs first, whose answers might move the element.
func (p *tab) click(selector string) {
	p.Helper()
	p.settle()
	p.do(chromedp.MouseClickXY(p.point(selector, 0.5, 0.5)))
}

// cell returns the middle of a cell of a canvas that shows a whole square grid.
func (p *tab) cell(canvas string, side, row, col int) (x, y float64) {
	p.Helper()
	x, y = p.point(canvas, 0.5, 0.5)
	scale := evaluate[float64](p, "Math.min($(%q).clientWidth / %d, $(%[1]q).clientHeight / %[2]d, 120)", canvas, side)
	return x + scale*float64(2*col+1-side)/2, y + scale*float64(2*row+1-side)/2
}

func (p *tab) clickCell(canvas string, side, row, col int) {
	p.Helper()
	p.do(chromedp.MouseClickXY(p.cell(canvas, side, row, col)))
}

// dragAlong drags across a whole row of the board in one leap.
func (p *tab) dragAlong(side, row int) {
	p.Helper()
	from, y := p.cell("#board", side, row, 0)
	to, _ := p.cell("#board", side, row, side-1)
	p.do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
	)
}

// set fills in fields, given as pairs of a selector and a value.
func (p *tab) set(pairs ...string) {
	p.Helper()
	for i := 0; i < len(pairs); i += 2 {
		evaluate[bool](p, `const e = $(%q); e.value = %q;
			["input", "change"].every((type) => e.dispatchEvent(new Event(type, {bubbles: true})))`, pairs[i], pairs[i+1])
	}
}

// pasteOver gives the focused element the event of Ctrl+V.
func (p *tab) pasteOver(text string) {
	p.Helper()
	evaluate[bool](p, `const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", %q);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))`, text)
}

// drop drops a file on the page, which must keep the browser from opening it.
func (p *tab) drop(name, content string) {
	p.Helper()
	if evaluate[bool](p, `const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([%q], %q));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`, content, name) {
		p.Errorf("the page leaves %s to the browser", name)
	}
}

func (p *tab) keys(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// download clicks a button and returns the file that the browser saves.
func (p *tab) download(selector, name string) string {
	p.Helper()
	folder := p.TempDir()
	allow := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder}
	if _, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, allow); err != nil {
		p.Fatal(err)
	}
	p.click(selector)
	var content []byte
	p.until(name, "\n", func() string {
		content, _ = os.ReadFile(filepath.Join(folder, name))
		return string(content)
	})
	return string(content)
}
