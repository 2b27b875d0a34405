package routes

import (
	"slices"
	"testing"

	"example.com/codegraph/internal/graph"
)

// Another repository may serve them, so a repository without routes keeps its requests, and what their bases go by.
func TestRequestsWithoutRoutes(t *testing.T) {
	for path, c := range map[string]struct {
		code string
		want []string
	}{
		"a.go": {`package a
import ("fmt"; "net/http"; "os")
type Till struct{ base string }
var books = os.Getenv("BILLING_URL")
const stock = "http://stock:80"
func (t *Till) get(id string) { http.Get(fmt.Sprintf("%s/a/%s", t.base, id)) }
func b(user string) { http.Get(books + "/b/" + user); http.Get(stock + "/c") }`, []string{
			"aim Till.base base t", "request GET {?}/a/{?}",
			"aim BILLING_URL Getenv books os", "request GET {?}/b/{?}",
			"aim http://stock:80 stock", "request GET http://stock:80/c",
		}},
		"a.ts": {`const base = process.env.BILLING_URL ?? "http://billing/v1";
function api(path: string) { return fetch(` + "`${base}${path}`" + `); }
api("/a");
fetch("/b");
send({ method: "PUT", url: "/c/{id}" });`, []string{
			"aim BILLING_URL base env http://billing/v1 process", "request GET {?}/a", "request GET /b", "may-request PUT /c/{?}",
		}},
		"a.py": {`import os, httpx, aiohttp
from urllib.parse import urljoin
client = httpx.Client(base_url=os.environ["BILLING_URL"])
BASE = os.getenv("STOCK", "http://stock")
client.get("/a")
httpx.post(urljoin(BASE, "/b"))
async def f():
    async with aiohttp.ClientSession() as session:
        session.get(f"{BASE}/c")`, []string{
			"aim BILLING_URL environ os", "request GET {?}/a",
			"aim BASE STOCK getenv http://stock os", "request POST {?}/b",
			"aim BASE STOCK getenv http://stock os", "request GET {?}/c",
		}},
		"A.java": {`import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import retrofit2.http.PUT;
class A {
  RestTemplate rest;
  String billingUrl;
  RestClient client = RestClient.create("http://stock");
  void f() {
    rest.getForObject(billingUrl + "/a/{id}", String.class, 1);
    client.post().uri("/b").retrieve();
  }
  void g(RestClient.Builder builder) { builder.build().get().uri("http://stock/d"); }
  interface Api { @PUT("c/{id}") void c(); }
}`, []string{
			"aim A.billingUrl billingUrl", "request GET {?}/a/{?}",
			"aim http://stock", "request POST http://stock/b",
			"aim http://stock/d", "request GET http://stock/d", "request PUT c/{?}",
		}},
		"B.java": {`import java.net.URI;
import java.net.http.*;
import okhttp3.Request;
class B {
  void f(String id, URI any) {
    HttpRequest.newBuilder(URI.create("/a/" + id)).build();
    HttpRequest.newBuilder().DELETE().uri(URI.create("/b")).header("k", "v").build();
    var builder = HttpRequest.newBuilder().uri(URI.create("/c"));
    HttpRequest.newBuilder(any).build();
    new Request.Builder().url("/d").method("PATCH", null).build();
  }
}`, []string{"request GET /a/{?}", "request DELETE /b", "request ANY /c", "may-request ", "request PATCH /d"}},
		"a.kt": {`import io.ktor.client.HttpClient
import okhttp3.Request
class A(val ktor: HttpClient, val cache: Map<String, String>) {
  fun f() = Request.Builder().url("/a").post(body).build()
  suspend fun g() { ktor.put("/b"); cache.get("/c") }
}`, []string{"request POST /a", "request PUT /b"}},
		"b.go": {`package b
import ("net/http"; "net/url")
func f(id string) { u, _ := url.JoinPath("/a", "b", id); http.Get(u) }`, []string{"request GET /a/b/{?}"}},
		"b.ts": {`import ky from "ky";
fetch(new URL("/a", "http://stock/v1/"));
fetch(new URL("b", "http://stock/v1/x"));
ky.post("/c");
export function f(any: string) { return fetch(new Request(any)); }`, []string{
			"aim http://stock/v1/", "request GET http://stock/a", "aim b http://stock/v1/x", "request GET http://stock/v1/b", "request POST /c", "may-request ",
		}},
		"b.py": {`from urllib.request import Request, urlopen
urlopen("/a")
request = Request("/b", data=b"")
urlopen(request)
Request("/c", data=b"", method="PUT")`, []string{"request GET /a", "request POST /b", "request PUT /c"}},
		"a.rs": {`async fn f(billing: &str) {
    let client = reqwest::Client::new();
    reqwest::get("http://stock/a").await;
    client.post(format!("{}/b/{}", billing, 1)).send();
    client.put(&format!("{billing}/c")).send();
}`, []string{
			"aim http://stock/a", "request GET http://stock/a", "request POST {?}/b/{?}", "request PUT {?}/c",
		}},
		"a.cs": {`class A {
  HttpClient billing;
  void F(int id) { billing.GetAsync($"/a/{id}"); cache.GetAsync("/b"); }
}`, []string{"request GET /a/{?}"}},
		"a.dart": {`import 'package:http/http.dart' as http;
void f(String billing) { http.get(Uri.parse('$billing/a')); get('/b'); }`, []string{"aim Uri billing", "request GET {?}/a"}},
		"a.rb": {`def f
  Faraday.get("#{ENV['BILLING_URL']}/a")
  get("/c")
end`, []string{"aim BILLING_URL ENV", "request GET {?}/a"}},
		"a.php": {`<?php
function f() { Http::get(env('BILLING_URL') . '/a'); Cache::get('/b'); }`, []string{"aim BILLING_URL env", "request GET {?}/a"}},
	} {
		var got []string
		for _, s := range signalsOf(t, "-- "+path+" --\n"+c.code) {
			if s.Role != graph.UsesEnv {
				got = append(got, string(s.Role)+" "+s.Detail)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", path, got, c.want)
		}
	}
}
