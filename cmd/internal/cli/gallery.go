package cli

import (
	"iter"

	"github.com/gridstamp/gridstamp/cmd/internal/puzzle"
	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/toggle"
)

// A gallery sets many pictures side by side, without holding them all.
type gallery struct {
	app    *app
	screen render.Screen
	blocks []render.Block
}

// galleryPage fills whole rows, whether one picture fits in each or six.
const galleryPage = 60

func (a *app) newGallery() *gallery { return &gallery{app: a, screen: a.screen()} }

// add reports false for a picture that didn't fit the screen.
func (g *gallery) add(title string, picture render.Block) bool {
	if picture.Empty() {
		g.flush()
		return false
	}
	g.blocks = append(g.blocks, g.screen.Titled(title, picture))
	if len(g.blocks) == galleryPage {
		g.flush()
	}
	return true
}

// addMoves draws some moves, or lists them where a picture can't tell them apart.
func (g *gallery) addMoves(title string, held *puzzle.Held, moves iter.Seq[toggle.Move]) {
	if g.add(title, held.DrawMoves(g.screen, moves)) {
		return
	}
	names, whole := held.MoveNames(moves)
	if !whole {
		names = []string{"(too many to show here; --json lists them)"}
	}
	g.app.printf("%s\n%s\n", g.screen.Paint(render.Bold, title), g.screen.List(names))
}

func (g *gallery) flush() {
	g.app.printf("%s", g.screen.Flow(g.blocks...))
	g.blocks = nil
}
