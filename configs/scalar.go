package configs

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

var (
	durationType    = reflect.TypeFor[time.Duration]()
	unmarshalerType = reflect.TypeFor[encoding.TextUnmarshaler]()

	decimal = regexp.MustCompile(`^[-+]?(\d+(_\d+)*\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

	inchMark = regexp.MustCompile(`(?i)(\d)\s*("|in|inch|inches)\s*$`)

	// typography undoes what word processors do to inch marks and minus signs.
	typography = strings.NewReplacer("”", `"`, "“", `"`, "″", `"`, "''", `"`, "’’", `"`, "−", "-", "–", "-")
)

func readsText(t reflect.Type) bool { return reflect.PointerTo(t).Implements(unmarshalerType) }

// Scan reads text as a setting's value is read, into the number, bool or duration that into points to.
func Scan(text string, into any) error { return setScalar(reflect.ValueOf(into).Elem(), text) }

// setTagged is setScalar for a field, whose tags may allow or forbid more.
func setTagged(v reflect.Value, tag reflect.StructTag, text string) error {
	value := text
	if tag.Get("unit") == "inches" {
		value = inchMark.ReplaceAllString(typography.Replace(text), "$1")
	}
	if err := setScalar(v, value); err != nil {
		return err
	}
	// An optional number mostly stands in for a stock one, and players write an advance on that as +1.
	if strings.HasPrefix(strings.TrimSpace(text), "+") && v.CanInt() && strings.Contains(tag.Get("yaml"), ",omitempty") {
		return fmt.Errorf("%s could be a bonus or the value itself (write the total, with no + before it)", quote(text))
	}
	return constrain(v, tag, text)
}

func setScalar(v reflect.Value, text string) error {
	text = strings.TrimSpace(text)
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isControl) {
		return fmt.Errorf("%s holds a control character or line break (remove it)", quote(text))
	}
	if v.Kind() != reflect.String {
		text = typography.Replace(text)
	}
	switch {
	case readsText(v.Type()):
		return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
	case v.Type() == durationType:
		d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
		if err != nil {
			return fmt.Errorf("%s is not a length of time (write it like 90s, 5m or 1h30m)", quote(text))
		}
		v.SetInt(int64(d))
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		return setBool(v, text)
	case v.CanInt() || v.CanUint():
		return setWhole(v, text)
	case v.CanFloat():
		f, err := parseNumber(text)
		if err != nil {
			return err
		}
		if v.OverflowFloat(f) {
			return outOfRange(text)
		}
		v.SetFloat(f)
	default:
		return fmt.Errorf("a setting cannot be of type %s", v.Type())
	}
	return nil
}

func setBool(v reflect.Value, text string) error {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		v.SetBool(true)
	case "false", "no", "off", "0":
		v.SetBool(false)
	default:
		return fmt.Errorf("expected true or false, found %s", quote(text))
	}
	return nil
}

func setWhole(v reflect.Value, text string) error {
	if u, err := strconv.ParseUint(text, 10, 64); err == nil && v.CanUint() && !v.OverflowUint(u) {
		v.SetUint(u)
		return nil
	}
	n, err := parseWhole(text)
	switch {
	case err != nil:
		return err
	case v.CanInt() && !v.OverflowInt(n):
		v.SetInt(n)
	case v.CanUint() && n >= 0 && !v.OverflowUint(uint64(n)):
		v.SetUint(uint64(n))
	default:
		return outOfRange(text)
	}
	return nil
}

// parseWhole also takes 3.0 and 2e6, which is how JSON writers and people put whole numbers.
func parseWhole(text string) (int64, error) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, nil
	}
	f, err := parseNumber(text)
	switch {
	case err != nil:
		return 0, err
	case math.Abs(f) >= 1<<53:
		return 0, outOfRange(text)
	case f != math.Trunc(f):
		return 0, fmt.Errorf("%s is not a whole number (write %d or %d)", text, int64(math.Floor(f)), int64(math.Ceil(f)))
	case strings.HasSuffix(text, ".000") && f != 0:
		return 0, fmt.Errorf("%s could be %d or %d (write one of those)", text, int64(f), int64(f)*1000)
	}
	return int64(f), nil
}

func parseNumber(text string) (float64, error) {
	if !decimal.MatchString(text) {
		if decimal.MatchString(strings.ReplaceAll(text, ",", "")) {
			return 0, fmt.Errorf("%s is not a number (write it with no commas, like 2.5 or 10000)", quote(text))
		}
		return 0, fmt.Errorf("expected a number, found %s", quote(text))
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil {
		return 0, outOfRange(text)
	}
	return f, nil
}

func outOfRange(text string) error { return fmt.Errorf("%s is out of range", quote(text)) }

// constrain holds a scalar to its oneof, min and max tags, and gives a oneof value its proper spelling.
func constrain(v reflect.Value, tag reflect.StructTag, text string) error {
	if v.Kind() == reflect.String {
		if oneof, ok := tag.Lookup("oneof"); ok {
			choices := strings.Split(oneof, "|")
			i, err := Choose("", "value", v.String(), choices)
			if err != nil {
				return err
			}
			v.SetString(choices[i])
		}
		return checkLength(utf8.RuneCountInString(v.String()), tag, "characters")
	}
	if compareToBound(v, tag.Get("min")) < 0 {
		return fmt.Errorf("%s is too small (%s)", text, allowed(tag))
	}
	if compareToBound(v, tag.Get("max")) > 0 {
		return fmt.Errorf("%s is too large (%s)", text, allowed(tag))
	}
	return nil
}

// compareToBound reads the bound as the user's own value was read, so a distance's bound is in inches.
func compareToBound(v reflect.Value, bound string) int {
	if bound == "" {
		return 0
	}
	b := reflect.New(v.Type()).Elem()
	if err := setScalar(b, bound); err != nil {
		panic(errors.Join(errors.New("configs: bad min or max tag"), err))
	}
	switch {
	case v.CanInt():
		return cmp.Compare(v.Int(), b.Int())
	case v.CanUint():
		return cmp.Compare(v.Uint(), b.Uint())
	default:
		return cmp.Compare(v.Float(), b.Float())
	}
}

func checkLength(n int, tag reflect.StructTag, unit string) error {
	v := reflect.ValueOf(n)
	if compareToBound(v, tag.Get("min")) < 0 {
		return fmt.Errorf("too few %s: %d (%s)", unit, n, allowed(tag))
	}
	if compareToBound(v, tag.Get("max")) > 0 {
		return fmt.Errorf("too many %s: %d (%s)", unit, n, allowed(tag))
	}
	return nil
}

// allowed puts a field's constraints in words.
func allowed(tag reflect.StructTag) string {
	least, most := tag.Get("min"), tag.Get("max")
	switch {
	case tag.Get("oneof") != "":
		return "one of " + strings.ReplaceAll(tag.Get("oneof"), "|", ", ")
	case least != "" && least == most:
		return "exactly " + least
	case least != "" && most != "":
		return "from " + least + " to " + most
	case least != "":
		return "at least " + least
	case most != "":
		return "at most " + most
	}
	return ""
}
