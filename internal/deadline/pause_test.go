package deadline

import (
	"testing"
	"time"

	"github.com/gridstamp/gridstamp/grid"
)

func TestDerivedContextsStillPause(t *testing.T) {
	pauses := 0
	limited, release := After(WithPause(t.Context(), func() { pauses++ }), time.Hour)
	defer release()
	shared, release := Share(limited, 0.5)
	defer release()
	caused, fail := WithCause(shared)
	ctx, cancel := Cancelable(caused)
	defer cancel()
	pauses = 0
	if ctx.Err() != nil || pauses != 1 {
		t.Errorf("one poll paused %d times", pauses)
	}
	fail(nil)
	if got := Stop(ctx); got != grid.StopInterrupt {
		t.Errorf("a cancelled search ended by %q", got)
	}
}
