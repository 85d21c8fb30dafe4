package web

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var loadTime = flag.Duration("load", time.Second, "how long TestLoad keeps the server busy")

// TestLoad has 50 clients ask at once, some of which hang up on a long search.
// Every reply must be right or say that the server is busy, and nothing may pile up.
func TestLoad(t *testing.T) {
	s := newSite(t, nil)
	goroutines := runtime.NumGoroutine()
	var load tally
	var heaps []uint64
	// The clients pause between rounds, so that what is left in memory then is what has leaked.
	const rounds, clients = 4, 50
	for round := range rounds {
		var running sync.WaitGroup
		end := time.Now().Add(*loadTime / rounds)
		for client := range clients {
			random := rand.New(rand.NewPCG(uint64(round), uint64(client)))
			running.Go(func() {
				for ok := true; ok; ok = time.Now().Before(end) && !t.Failed() {
					load.ask(s, random)
				}
			})
		}
		running.Wait()
		s.client.CloseIdleConnections()
		for deadline := time.Now().Add(patience); runtime.NumGoroutine() >
			goroutines+2; time.Sleep(10 * time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%d goroutines are left of round %d, and there were %d before it",
					runtime.NumGoroutine(), round, goroutines)
			}
		}
		// A search that was hung up on may still be ending, but a leak never goes away.
		heap := liveHeap()
		for deadline := time.Now().Add(patience); round > 0 && heap > heaps[0]+2<<20; heap = liveHeap() {
			if time.Now().After(deadline) {
				t.Fatalf("the heap grows: %v, then %d bytes", heaps, heap)
			}
			time.Sleep(10 * time.Millisecond)
		}
		heaps = append(heaps, heap)
	}
	t.Logf("%d right, %d refused as busy, %d hung up; live heap after each round: %v bytes",
		load.right.Load(), load.busy.Load(), load.hungUp.Load(), heaps)
	if load.right.Load() == 0 || load.hungUp.Load() == 0 {
		t.Error("the load had no answer or no hang-up")
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools last for two collections
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

type tally struct{ right, busy, hungUp atomic.Int64 }

func (load *tally) ask(s *site, random *rand.Rand) {
	if random.IntN(10) == 0 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(random.IntN(100))*time.Millisecond)
		defer cancel()
		if got, err := s.try(s.spec(ctx, "solve", endless)); err == nil && got.status != http.StatusServiceUnavailable {
			s.t.Errorf("an endless search ended with %d: %.200s", got.status, got.body)
		}
		load.hungUp.Add(1)
		return
	}
	path, spec, files, want := scrambledBoard(random)
	if random.IntN(3) == 0 {
		path, spec, files, want = plantedSite(random)
	}
	got, err := s.try(s.spec(context.Background(), path, spec, files...))
	var answer struct {
		Status string
		Cost   int
	}
	switch {
	case err == nil && got.status == http.StatusServiceUnavailable && strings.Contains(got.body, "busy"):
		load.busy.Add(1)
	case err != nil || json.Unmarshal([]byte(got.body), &answer) != nil ||
		answer.Status != "optimal" || answer.Cost != want:
		s.t.Errorf("%s %s: got %d %.200s, %v; want the cost %d", path, spec, got.status, got.body, err, want)
	default:
		load.right.Add(1)
	}
}

// scrambledBoard presses random cells of a 6x6 board, which has no quiet pattern: they are the only solution.
func scrambledBoard(random *rand.Rand) (path, spec string, files []string, cost int) {
	var presses [8]uint // a spare row at either end
	var rows []string
	for row := range 6 {
		presses[row+1] = random.UintN(64)
		cost += bits.OnesCount(presses[row+1])
	}
	for row := 1; row <= 6; row++ {
		lit := presses[row-1] ^ presses[row+1] ^ presses[row] ^ presses[row]<<1 ^ presses[row]>>1
		rows = append(rows, fmt.Sprintf("%06b", lit%64))
	}
	return "solve", fmt.Sprintf(`{"board":%q}`, strings.Join(rows, "/")), nil, cost
}

// plantedSite uploads a grid of 1000s with one cheaper cell.
func plantedSite(random *rand.Rand) (path, spec string, files []string, cost int) {
	row, cheap := strings.Repeat("1000 ", 39), random.IntN(1000)
	grid := strings.Repeat(row+"1000\n", 39) + fmt.Sprintln(row, cheap)
	return "place", `{"file":"grid.txt","stamp":["O"]}`, []string{"grid.txt", grid}, 3000 + cheap
}
