package lazy

import (
	"context"
	"errors"
	"testing"
)

func TestACallerLeavesWhenItsContextEnds(t *testing.T) {
	var value Value[int]
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan bool)
	_, err := value.GetAside(ctx, 0, func() (int, error) {
		cancel()
		<-release
		return 7, nil
	})
	if _, built := value.Peek(); err != context.Canceled || built {
		t.Errorf("during the build: %v, built %v", err, built)
	}
	close(release)
	if got, err := value.Get(t.Context(), 0, nil); got != 7 || err != nil {
		t.Errorf("after the build: %d, %v", got, err)
	}
}

func TestARefusalIsKeptOnlyForItsMemoryLimit(t *testing.T) {
	var value Value[int]
	tooLarge := errors.New("too large")
	_, _ = value.Get(t.Context(), 1, func() (int, error) { return 0, tooLarge })
	if _, err := value.Get(t.Context(), 1, nil); err != tooLarge {
		t.Errorf("with the same limit: %v", err)
	}
	if got, err := value.Get(t.Context(), 2, func() (int, error) { return 7, nil }); got != 7 || err != nil {
		t.Errorf("with another limit: %d, %v", got, err)
	}
}
