//go:build unix

package main

import (
	"regexp"
	"testing"

	"example.com/codegraph/internal/testenv"
)

func TestCSharpAndRazorGiveOneDigest(t *testing.T) {
	digests := map[string]bool{}
	testenv.EachRuntime(t, "dotnet", func(t *testing.T, runtime string) {
		dir := folderOf(t, map[string]string{
			"App.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web" />`,
			"Menu.cs":    `public class Menu : Microsoft.AspNetCore.Mvc.ControllerBase { public object Today() => Ok(); }`,
			"Home.razor": `<p>@(new Menu().Today())</p>`,
		})
		digests[regexp.MustCompile(`sha256:\w+`).FindString(wantCG(t, dir, "sha256:", "index", "--runtime", runtime))] = true
		wantCG(t, dir, "1, all precise", "query", "callers", "Menu.Today")
		wantCG(t, dir, "OkResult Ok()", "query", "source", "ControllerBase.Ok")
	})
	if len(digests) > 1 {
		t.Errorf("the digest depends on the runtime: %v", digests)
	}
}
