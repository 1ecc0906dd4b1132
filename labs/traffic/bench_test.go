package traffic

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"saucerhunt/internal/testkit"
)

// BenchmarkRead reads generated captures of 16 players, of about 0.1 and 1 GB. The memory is all that the process has taken from the system.
func BenchmarkRead(b *testing.B) {
	for _, minutes := range []time.Duration{8, 80} {
		b.Run(fmt.Sprint(int(minutes), "-minutes"), func(b *testing.B) {
			file := testkit.Must(os.Create(filepath.Join(b.TempDir(), "long.pcap")))
			defer file.Close()
			buffered := bufio.NewWriter(file)
			testkit.Must(Quake3(16).Write(b.Context(), buffered, minutes*time.Minute, 1))
			testkit.Succeed(buffered.Flush())
			size := testkit.Must(file.Stat()).Size()
			b.SetBytes(size)
			for b.Loop() {
				testkit.Must(Read(b.Context(), "long", file, ReadOptions{}))
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-memory")
			b.ReportMetric(float64(size)/1e6, "MB-file")
		})
	}
}
