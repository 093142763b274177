package snatch

import (
	"testing"

	"github.com/skirmish/skirmish/rules/table"
)

func TestADivisorIsExactOnTheLargestTable(t *testing.T) {
	for d := table.Inch; d < 200*table.Inch; d += 499 {
		for n := 0; n < 1<<25; n += 1000 * int(d) {
			if by := divisorOf(d); by.into(n) != n/int(d) || by.into(n+int(d)-1) != n/int(d) {
				t.Fatalf("dividing %d or %d by %d goes wrong", n, n+int(d)-1, d)
			}
		}
	}
}
