package configs

import (
	"fmt"
	"strconv"
	"strings"
)

// A Roll is the least that a die must show, written "4+" or "4". Zero, also written "none" or "-", is no roll at all.
type Roll int

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Roll) UnmarshalText(text []byte) error {
	s := strings.TrimSpace(string(text))
	if s == "-" || Fold(s) == "none" {
		*r = 0
		return nil
	}
	n, err := parseWhole(strings.TrimSpace(strings.TrimSuffix(s, "+")))
	if err != nil || n < 0 || n > maxRoll {
		return fmt.Errorf("%s is not a dice roll (write it like 4+)", quote(s))
	}
	*r = Roll(n)
	return nil
}

// maxRoll is the most that two dice can show.
const maxRoll = 12

// MarshalText implements [encoding.TextMarshaler]. It writes the bare number, which JSON can carry as one.
func (r Roll) MarshalText() ([]byte, error) { return strconv.AppendInt(nil, int64(r), 10), nil }

// String writes the roll as a rulebook does.
func (r Roll) String() string {
	if r == 0 {
		return "-"
	}
	return strconv.Itoa(int(r)) + "+"
}
