package routes

import (
	"slices"
	"testing"

	"example.com/codegraph/indexer/internal/lang/sciptest"
	"example.com/codegraph/internal/graph"
)

func described(g *graph.Graph, signals []graph.Signal) (all []string) {
	for _, s := range signals {
		all = append(all, s.Topic+" "+g.Symbol(s.Symbol).Name+" "+s.Detail)
	}
	return all
}

func TestAnAssignmentCountsUntilItsBlockEnds(t *testing.T) {
	var got []string
	for _, s := range signalsOf(t, `-- a.js --
function f(admin) {
  let url = "/a";
  if (admin) { url = "/b"; fetch(url); }
  fetch(url);
  url = "/c";
  fetch(url);
}
`) {
		got = append(got, s.Detail)
	}
	if want := []string{"GET /b", "GET /a", "GET /c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Each sample has a constant, a template or a sum, a named argument, a list and a function literal, as far as its language does.
func TestAFrameworkOfAnyLanguageIsOneEntry(t *testing.T) {
	entry := &framework{name: "sample", languages: "ruby php csharp rust swift kotlin dart c", calls: []shape{
		{names: "router", does: creates, option: "prefix", free: true},
		{names: "group", does: groups},
		{names: "get", does: serves, method: byName, methods: "via"},
		{names: "get Get", does: serves, method: byName, methods: "via", free: true},
	}}
	for path, c := range map[string]struct {
		code string
		want []string
	}{
		"a.rb": {`BASE = "/v1"
def setup
  r = router(prefix: BASE)
  name = "users"
  r.get "/#{name}/" + "all", via: ["PUT", "POST"] do
  end
  get("/b") { 1 }
end`, []string{"POST /v1/users/all setup inline", "PUT /v1/users/all setup inline", "GET /b setup inline"}},
		"a.php": {`<?php
const BASE = '/v1';
function setup() {
  $r = router(prefix: BASE);
  $name = 'users';
  $r->group(BASE . '/g')->get("/{$name}/$name", ['via' => ['PUT']], function () {});
  $r->get('/b', fn() => 1); # $r->get('/c', fn() => 1);
}
#[Get('/d')]
function show() {}`, []string{"PUT /v1/v1/g/users/users setup inline", "GET /v1/b setup inline", "GET /d show "}},
		"a.cs": {`class A {
  const string Base = "/v1";
  void Setup() {
    var r = router(prefix: Base);
    r.get($"{Base}/{{id}}", Show);
    r.get("/b" + Base, () => 1);
  }
  [Get("/c")]
  void Show() {}
}`, []string{"GET /v1/v1/{id} Show ", "GET /v1/b/v1 Setup inline", "GET /c Show "}},
		"a.rs": {`const BASE: &str = "/v1";
fn setup() {
    let r = router().group(BASE);
    r.get("/a", show).get("/b", || 1);
}
#[get("/c")]
fn show() {}`, []string{"GET /v1/a show ", "GET /v1/b setup inline", "GET /c show "}},
		"a.swift": {`let base = "/v1"
func setup() {
    let r = router(prefix: base)
    r.get("\(base)/a", via: ["PUT"]) { 1 }
}`, []string{"PUT /v1/v1/a setup inline"}},
		"a.kt": {`const val BASE = "/v1"
fun setup() {
    val r = router(prefix = BASE)
    r.get("$BASE/a${BASE}" + "/b") { 1 }
}
@Get("/c", via = ["PUT"])
fun show() {}`, []string{"GET /v1/v1/a/v1/b setup inline", "PUT /c show "}},
		"a.dart": {`const base = '/v1';
void setup() {
  final r = router(prefix: base);
  r.get('$base/a${base}', show);
  r.get('/b', () => 1);
}
@Get('/c')
void show() {}`, []string{"GET /v1/v1/a/v1 show ", "GET /v1/b setup inline", "GET /c show "}},
		"a.c": {`void show(void) {}
void setup(void) { get("/a" "/b", show); }`, []string{"GET /a/b show "}},
	} {
		g, parsed := linked(t, sciptest.Tree(t, "-- "+path+" --\n"+c.code))
		if got := described(g, findAll(g, parsed, []*framework{entry})); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", path, got, c.want)
		}
	}
}
