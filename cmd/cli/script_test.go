package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skirmish/skirmish/agents/policy"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"skirmish": Main, "bot": bot}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "json": jsonField, "replace": replaceFirst, "picture": picture, "weights": weights,
		},
	})
}

// status is the script command "status N PROGRAM ARGS...", an exec that requires exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// jsonField is "json FILE PATH VALUE", or "json FILE PATH LOW HIGH" for a number. A path reads like pairs.0.score.
func jsonField(ts *testscript.TestScript, _ bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &value))
	for key := range strings.SplitSeq(args[1], ".") {
		if i, err := strconv.Atoi(key); err == nil {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[key]
		}
	}
	ok := fmt.Sprint(value) == args[2]
	if len(args) == 4 {
		var low, high float64
		_, err := fmt.Sscan(args[2]+" "+args[3], &low, &high)
		ts.Check(err)
		number, isNumber := value.(float64)
		ok = isNumber && low <= number && number <= high
	}
	if !ok {
		ts.Fatalf("%s is %v, want %s", args[1], value, strings.Join(args[2:], " to "))
	}
}

// replaceFirst is "replace FILE OLD NEW".
func replaceFirst(ts *testscript.TestScript, _ bool, args []string) {
	before, after, found := strings.Cut(ts.ReadFile(args[0]), args[1])
	if !found {
		ts.Fatalf("no %s in %s", args[1], args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+args[2]+after), 0o600))
}

// picture is "picture FILE", which requires a whole PNG.
func picture(ts *testscript.TestScript, _ bool, args []string) {
	_, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
}

// weights is "weights FILE FILE", which requires two policies to differ in nothing but their metadata.
func weights(ts *testscript.TestScript, _ bool, args []string) {
	a, err := policy.Load(ts.MkAbs(args[0]))
	ts.Check(err)
	b, err := policy.Load(ts.MkAbs(args[1]))
	ts.Check(err)
	if !reflect.DeepEqual(a.Roles, b.Roles) {
		ts.Fatalf("the weights differ")
	}
}
