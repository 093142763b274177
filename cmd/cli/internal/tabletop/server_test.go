package tabletop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/skirmish/skirmish/env/protocol"
)

func TestOnlyThePagesOwnHostAndOriginAreAnswered(t *testing.T) {
	server := open(t, 1, "assassin").server
	const hello, forbidden = "application/json", http.StatusForbidden
	for _, c := range []struct {
		host, origin, mediaType string
		want                    int
	}{
		{"127.0.0.1:7780", "http://127.0.0.1:7780", hello, http.StatusOK},
		{"localhost:9000", "", hello, http.StatusOK},
		{"[::1]", "http://[::1]", hello + "; charset=utf-8", http.StatusOK},
		{"rebound.example:7780", "http://rebound.example:7780", hello, forbidden},
		{"localhost.example", "", hello, forbidden},
		{"", "", hello, forbidden},
		{"127.0.0.1:7780", "http://other.example", hello, forbidden},
		{"127.0.0.1:7780", "http://127.0.0.1:8000", hello, forbidden},
		{"127.0.0.1:7780", "null", hello, forbidden},
		{"127.0.0.1:7780", "", "text/plain", http.StatusUnsupportedMediaType},
	} {
		r, w := httptest.NewRequest(http.MethodPost, "/request", strings.NewReader(`{"op":"hello"}`)), httptest.NewRecorder()
		r.Host, r.Header = c.host, http.Header{"Origin": {c.origin}, "Content-Type": {c.mediaType}}
		if server.ServeHTTP(w, r); w.Code != c.want {
			t.Errorf("%+v: status %d", c, w.Code)
		}
	}
}

func TestOnlyLoopbackNamesCountAsThisMachine(t *testing.T) {
	for host, want := range map[string]bool{"LocalHost": true, "127.0.0.2": true, "::1": true, "": false, "0.0.0.0": false, "::": false, "192.0.2.1": false} {
		if isLoopback(host) != want {
			t.Errorf("%q: got %v", host, !want)
		}
	}
}

func TestEveryFileOfThePageIsServedWithItsTypeAndThePolicy(t *testing.T) {
	server := open(t, 1, "assassin").server
	must(0, fs.WalkDir(embedded, "page", func(name string, entry fs.DirEntry, err error) error {
		w := httptest.NewRecorder()
		server.ServeHTTP(w, httptest.NewRequest(http.MethodGet, "http://localhost"+strings.TrimPrefix(name, "page"), nil))
		if !entry.IsDir() && (w.Code != http.StatusOK || w.Header().Get("Content-Type") == "" || w.Header().Get("Content-Security-Policy") == "") {
			t.Errorf("%s: status %d, with %v", name, w.Code, w.Header())
		}
		return err
	}))
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	p := open(t, 1, "assassin")
	p.do("start", fields{"players": []string{"", "scripted"}})
	for _, c := range []struct {
		op string
		fields
		want string
	}{
		{"clone", nil, "unknown op"},
		{"open", nil, "given no replay"},
		{"view", fields{"game": "other"}, "no longer has this game"},
		{"view", fields{"seat": "general"}, "unknown seat"},
		{"view", fields{"since": -1}, "from 0"},
		{"view", fields{"seat": strings.Repeat("x", maxRequest)}, "limited to"},
		{"undo", nil, "no such order"},
		{"settle", fields{"way": "guessing"}, "cannot be settled"},
		{"start", fields{"table": 1}, "no table 1"},
		{"start", fields{"players": []string{""}}, "for 2 seats"},
		{"start", fields{"players": []string{"", ""}}, "only one seat"},
		{"start", fields{"players": []string{"", "../policy.safetensors"}}, "no agent called"},
		{"play", fields{"action": fields{"kind": "rout"}}, "not what is being asked"},
		{"play", fields{"action": fields{"kind": "place"}}, "to: is missing"},
		{"aim", fields{"action": fields{"kind": "place", "to": []int{1}}}, "two numbers"},
	} {
		if got := refusalIn(p.send(c.op, c.fields)); !strings.Contains(got.Message, c.want) {
			t.Errorf("%s: got %v, want %q", c.op, got, c.want)
		}
	}
}

func TestTheGameLeftLongestMakesRoomForANewOneAndComesBackFromItsFile(t *testing.T) {
	p := open(t, 1, "assassin").saving()
	start := func() string { return p.read(p.send("start", fields{"players": []string{"", "scripted"}})).Game }
	kept, left := start(), start()
	for range maxGames - 1 {
		p.do("view", fields{"game": kept})
		start()
	}
	if p.server.games.find(kept) == nil || p.server.games.find(left) != nil {
		t.Error("the wrong game was dropped")
	}
	p.do("view", fields{"game": left})
}

func (p *page) upload(number int, file string) []byte {
	return p.post(p.t.Context(), fmt.Sprint("/upload?name=my.jsonl&number=", number), "application/jsonl", []byte(file))
}

// recorded plays a game, and returns its last report and its line.
func (p *page) recorded() (report, string) {
	played := *p.do("start", fields{"players": []string{"scripted", "scripted"}})
	var saved struct{ Replay string }
	must(0, json.Unmarshal(p.send("record", nil), &saved))
	return played, saved.Replay
}

func TestASavedGameOpensAsItWasPlayedWhateverIsOnOtherLines(t *testing.T) {
	p := open(t, 1, "ratrace")
	want, line := p.recorded()
	got := *p.read(p.upload(2, "\ufeffdamaged\r\n\r\n"+line+"\r\n{\r\n"))
	want.Game, want.Source = got.Game, &source{Name: "my.jsonl", Number: 2, Games: 3}
	if diff := cmp.Diff(want, got); diff != "" || len(got.Standings) < 2 {
		t.Errorf("with %d standings: %s", len(got.Standings), diff)
	}
}

func TestAReplayUnderOtherRulesIsStillDrawn(t *testing.T) {
	p := open(t, 1, "ratrace")
	want, line := p.recorded()
	got := p.read(p.upload(1, strings.Replace(line, `"seed":"1"`, `"seed":"2"`, 1)))
	if got.Source.Differs == "" || got.View != nil || !cmp.Equal(got.Sentences, want.Sentences) {
		t.Errorf("got %+v", got.Source)
	}
	for _, op := range []string{"advance", "stop", "hint", "play", "record", "settle", "undo", "review", "branch"} {
		if code := refusalIn(p.send(op, nil)).Code; code == protocol.Internal {
			t.Errorf("%s: %s", op, code)
		}
	}
}

func TestADamagedReplayIsRefusedWithItsPlace(t *testing.T) {
	p := open(t, 1, "assassin")
	_, line := p.recorded()
	for _, c := range []struct {
		number     int
		file, want string
	}{
		{1, "\n", "my.jsonl: holds no games"},
		{2, line, "my.jsonl: has no game 2: its last is game 1"},
		{0, line, "my.jsonl: has no game 0"},
		{2, line + "\n" + line[:900], "my.jsonl:2: this is not a game in a replay"},
		{1, strings.Replace(line, `"model":4`, `"model":99`, 1), "model: 99 is not from 0 to 15"},
	} {
		if got := refusalIn(p.upload(c.number, c.file)); got.Code != protocol.BadConfig || !strings.Contains(got.Message, c.want) {
			t.Errorf("got %v, want %q", got, c.want)
		}
	}
}

func FuzzRequest(f *testing.F) {
	for _, seed := range []string{
		`{"op":"play","game":"GAME","action":{"kind":"place","to":[1,2]}}`, `{"op":"start","players":["random",""]}`,
		`{"op":"view","game":"GAME","seat":"attacker","since":3,"from":{"seat":"attacker","since":900}}`,
		`{"op":"settle","game":"GAME","way":"deputy"}`, `{"op":"muster","forces":[{"preset":"undead"},{"file":"a","data":"e30="}]}`,
		`{"op":"aim","game":"GAME","action":{"kind":"place","to":[-900,1e9]}}`,
	} {
		f.Add([]byte(seed))
	}
	p := open(f, 1, "assassin").saving()
	p.server.config.Seed = func(int) uint64 { return 1 }
	f.Fuzz(func(t *testing.T, body []byte) {
		p.t = t
		game := p.do("start", fields{"players": []string{"", "scripted"}}).Game
		reply := p.post(t.Context(), "/request", "application/json", bytes.ReplaceAll(body, []byte("GAME"), []byte(game)))
		if !json.Valid(reply) || refusalIn(reply).Code == protocol.Internal {
			t.Errorf("got %.200s", reply)
		}
	})
}
