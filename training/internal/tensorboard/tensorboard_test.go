package tensorboard

import (
	"encoding/hex"
	"testing"
	"time"
)

// The bytes wanted are those that TensorBoard's own RecordWriter and Event class write for the same events.
func TestRecordsAreWhatTensorBoardWrites(t *testing.T) {
	now := time.UnixMilli(1_700_000_000_250)
	got := append(Header(now), Scalars(now, 300, map[string]float64{"score/random": 0.75, "a": -2})...)
	const want = "1800000000000000a37f4b220900001040fc54d9411a0d627261696e2e4576656e743a32338d2fe9" +
		"2d000000000000003c418afb0900001040fc54d94110ac022a1f0a080a016115000000c00a130a0c73636f72652f72616e646f6d150000403faff74e8c"
	if hex.EncodeToString(got) != want {
		t.Errorf("got %x", got)
	}
}

func TestARestartIsTwoOfTensorBoardsSessionStarts(t *testing.T) {
	const start = "100000000000000095fbfe180900001040fc54d94110ac023a0208016b3b88f1"
	if got := Restart(time.UnixMilli(1_700_000_000_250), 300); hex.EncodeToString(got) != start+start {
		t.Errorf("got %x", got)
	}
}
