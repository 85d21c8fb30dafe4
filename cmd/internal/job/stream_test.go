package job

import (
	"strings"
	"testing"

	"github.com/gridstamp/gridstamp/gridio"
)

func TestRefusalNamesAKeyAndNoFlag(t *testing.T) {
	_, err := gridio.NewLevelReader(strings.NewReader(`{"board":[[2,1]]}`), gridio.BoardOptions{}).Next()
	if err == nil {
		t.Fatal("a colour that is too large was read")
	}
	refusal := RefusalOf(err)
	if refusal.Option != "colors" || !strings.Contains(refusal.Cause, `set "colors", or`) {
		t.Errorf("got %+v", refusal)
	}
}
