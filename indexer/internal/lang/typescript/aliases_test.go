package typescript

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/codegraph/indexer/internal/repo"
)

// treeWith makes a tree of some files, and of empty ones at the paths of a list.
func treeWith(t *testing.T, files map[string]string, empty string) *repo.Tree {
	tree, all := &repo.Tree{Root: t.TempDir()}, maps.Clone(files)
	for name := range strings.FieldsSeq(empty) {
		all[name] = ""
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		tree.Files = append(tree.Files, &repo.File{Path: name, Text: []byte(all[name])})
	}
	return tree
}

func TestAliases(t *testing.T) {
	const vite, webpack, found = "web/vite.config.ts", "web/build/webpack.base.js", "web/src/lib/a.js"
	for _, c := range []struct{ file, text, specifier, want string }{
		{vite, `x = {alias: {"@": fileURLToPath(new URL("./src", import.meta.url))}}`, "@/lib/a", found},
		{vite, `x = {alias: {"@": "/src"}}`, "@/lib/a", found},
		{vite, `x = {alias: {"@": "/src"}}`, "@lib/a", ""},
		{vite, `x = {root: "app", alias: {"@": "/src"}}`, "@/lib/a", ""},
		{vite, `x = {alias: {"@": "./src"}}`, "@/lib/a", ""},
		{vite, "const src = path.resolve('src'); x = {alias: {'~/': `${src}/`}}", "~/lib/a", found},
		{vite, `const alias = [{find: "l", replacement: resolve(__dirname, "src/lib")}]; x = {alias}`, "l/a", found},
		{vite, `x = {alias: [{find: /^~(.+)/, replacement: join(process.cwd(), "src/$1")}]}`, "~lib/a", found},
		{vite, `x = {alias: {"@": pick(), "@/lib": "/src/lib"}}`, "@/lib/a", ""},
		{vite, `x = {alias: {"@": dev ? "/src" : "/app"}}`, "@/lib/a", ""},
		{vite, `let d = "/src"; d = "/app"; x = {alias: {"@": d}}`, "@/lib/a", ""},
		{vite, `const a = b + b, b = a + a; x = {alias: {"@": a}}`, "@/lib/a", ""},
		{vite, `x = {alias: {"@": resolve(__dirname, "../../web/src")}}`, "@/lib/a", ""},
		{vite, `x = {test: {alias: {fs: "/src/lib/a.js"}}}`, "fs", ""},
		{vite, `// alias: {"@": "/src"}`, "@/lib/a", ""},
		{"vite.config.ts", `x = {alias: {"@": "/web/src"}}`, "@/lib/a", ""},
		{webpack, `function at(d) { return path.join(__dirname, "..", d) }; x = {alias: {"@": at("src")}}`, "@/lib/a", found},
		{webpack, `x = {alias: {a$: path.resolve("src/lib/a.js")}}`, "a", found},
		{webpack, `x = {alias: {lib$: path.resolve("src/lib")}}`, "lib/a", ""},
		{"web/vue.config.js", `const r = d => path.join(__dirname, d); c.resolve.alias.set("x", r("x")).set("l", r("src/lib"))`, "l/a", found},
		{"web/next.config.js", `c.resolve.alias["@"] = __dirname + "/src"`, "@/lib/a", found},
		{"web/package.json", `{"devDependencies": {"@vue/cli-service": "5"}}`, "@/lib/a", found},
		{"web/package.json", `{"devDependencies": {"vue": "3"}}`, "@/lib/a", ""},
		{"web/package.json", `{"devDependencies": {"@sveltejs/kit": "2"}}`, "$lib/a.js", found},
		{"web/svelte.config.js", `x = {kit: {files: {lib: "app"}}}`, "$lib/b", "web/app/b.js"},
		{"web/svelte.config.js", `x = {kit: {files: {lib: pick()}}}`, "$lib/a", ""},
		{"web/svelte.config.js", `x = {kit: {alias: {"$l/*": "src/lib/*"}}}`, "$l/a", found},
		{"web/package.json", `{"dependencies": {"nuxt": "^3.1.0"}}`, "~/b", "web/b.js"},
		{"web/package.json", `{"dependencies": {"nuxt": "^4.1.0"}}`, "~/b", "web/app/b.js"},
		{"web/package.json", `{"dependencies": {"nuxt": "^4.1.0"}}`, "~~/b", "web/b.js"},
		{"web/nuxt.config.ts", `x = {srcDir: "src/"}`, "@/lib/a", found},
	} {
		files := map[string]string{"web/package.json": "{}"}
		files[c.file] = c.text
		m := NewModules(treeWith(t, files, found+" web/b.js web/app/b.js"))
		if got := m.Resolve("web/src/main.js", c.specifier); got != c.want {
			t.Errorf("with %s in %s, %q is %q, want %q", c.text, c.file, c.specifier, got, c.want)
		}
	}
}

func TestConfigurationsThatDisagreeGiveNoFile(t *testing.T) {
	m := NewModules(treeWith(t, map[string]string{
		"webpack.client.js": `x = {alias: {api: path.resolve("client.js"), both: path.resolve("client.js")}}`,
		"webpack.server.js": `x = {alias: {api: path.resolve("server.js"), both: path.resolve("client.js")}}`,
	}, "client.js server.js"))
	if api, both := m.Resolve("main.js", "api"), m.Resolve("main.js", "both"); api != "" || both != "client.js" {
		t.Errorf("api is %q and both is %q", api, both)
	}
}

func TestSweeps(t *testing.T) {
	const from = "[id]/main.js"
	m := moduleFinder{NewModules(treeWith(t, map[string]string{"jsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["lib/*"]}}}`},
		from+" [id]/a.js [id]/b.ts [id]/.c.js [id]/deep/d.js lib/e.js"))}
	for code, want := range map[string]string{
		`import.meta.glob("./*.js")`:                         "[id]/a.js",
		`import.meta.glob<M>(["./**/*.{js,ts}", "!**/a.*"])`: "[id]/b.ts [id]/deep/d.js",
		`import.meta.glob(["/lib/*", "../lib/e.js", "@/*"])`: "lib/e.js lib/e.js lib/e.js",
		`import.meta.glob(["./*.js", "!./(a|b).js"])`:        "",
		`import.meta.glob(["./*.js", more])`:                 "",
		`import.meta.glob("./*.js", {base: "../lib"})`:       "",
		`require.context(".", false, /\.js$/)`:               "[id]/a.js",
		`require.context("./", true, /^\.\/DEEP/i)`:          "[id]/deep/d.js",
		`require.context("@")`:                               "lib/e.js",
		`require.context(".", true, /^(?!a)/)`:               "",
	} {
		var got []string
		for _, sweep := range Parse(from, []byte(code)).Sweeps {
			got = append(got, m.Sweep(from, &sweep)...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s imports %q, want %q", code, got, want)
		}
	}
}
