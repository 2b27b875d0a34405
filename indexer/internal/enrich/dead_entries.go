package enrich

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language/lexical"
)

// A convention says what a framework or a tool loads without any code naming it.
// Its lists are apart by spaces.
type convention struct {
	languages string
	needs     string // packages, one of which a package.json above the file must name; "" for none
	files     string // globs for the end of a path without its extension
	functions string // globs for the names of top-level functions
}

const scripts = "javascript typescript"

// conventions err on the wide side: one that matches too much only hides dead code.
var conventions = []convention{
	// Programs, and what is run by hand or served as it is.
	{scripts + " python", "", "main cli server app worker {bin,scripts,script,tools,examples,example,benchmarks,docs,public,static}/** .*/**", "main"},
	{scripts, "", "sw service-worker *.worker preload background content content-script", ""},
	// Configuration, and what tools collect.
	{scripts, "", ".* *.config *.conf *.setup *.stories *.story *.bench *.cy setup{Tests,Proxy} {gulp,Gulp,Grunt,knex,plop,danger}file gatsby-* " +
		"{__mocks__,cypress,e2e,migrations,seeds,seeders,config}/**", ""},
	// Functions that a host calls.
	{scripts, "", "{functions,edge-functions}/**", "GET HEAD POST PUT PATCH DELETE OPTIONS handler onRequest*"},
	{scripts, "vercel @vercel/node", "api/** middleware", ""},
	{"python", "", "lambda_function function_app", "handler lambda_handler"},
	// Next.js
	{scripts, "", "app/**/{page,layout,route,loading,error,global-error,not-found,global-not-found,template,default,forbidden,unauthorized} " +
		"app/**/{sitemap,robots,manifest,icon*,apple-icon*,opengraph-image*,twitter-image*}",
		"getServerSideProps getStaticProps getStaticPaths generateMetadata generateStaticParams generateViewport"},
	{scripts, "next", "pages/** middleware proxy instrumentation instrumentation-client mdx-components i18n i18n/request", ""},
	// SvelteKit
	{scripts, "", "+* hooks.{server,client} *.remote", ""},
	{scripts, "@sveltejs/kit", "src/{hooks,params,instrumentation.server} src/{params,service-worker}/**", ""},
	// Nuxt and Nitro
	{scripts, "nuxt nuxt3 nitro nitropack", "{components,composables,layouts,middleware,modules,pages,plugins,server,shared,store,stores,utils,routes,api}/** router.options", ""},
	// Remix, React Router, TanStack, SolidStart, Qwik and Gatsby
	{scripts, "", "app/routes/** app/{root,routes} entry{.,-}*", ""},
	{scripts, "@remix-run/react @react-router/dev @tanstack/react-router @solidjs/start @builder.io/qwik-city", "routes/** root router", ""},
	{scripts, "gatsby", "src/{pages,api}/** src/html", ""},
	// Astro
	{scripts, "astro", "src/{pages,actions,middleware,content}/** src/{middleware,actions}", ""},
	// Others that load a whole folder.
	{scripts, "expo-router ember-source egg", "app/**", ""},
	{scripts, "expo", "App", ""},
	{scripts, "@fastify/autoload", "{routes,plugins}/**", ""},
	{scripts, "@oclif/core", "{commands,hooks}/**", ""},
	{scripts, "@docusaurus/core", "src/{pages,theme}/** sidebars", ""},
	{scripts, "vite-plugin-pages unplugin-vue-router", "pages/**", ""},
	{scripts, "@hotwired/stimulus", "*{_,-}controller", ""},
	{scripts, "convex", "convex/**", ""},
	{scripts, "@strapi/strapi sails", "{api,extensions,policies,middlewares}/**", ""},
	// Django, Celery, Alembic, Scrapy, Airflow and Streamlit
	{"python", "", "manage wsgi asgi settings *_settings urls admin apps models tasks {settings,migrations,templatetags,management/commands}/** " +
		"{alembic,versions,spiders,dags,pages}/**", ""},
	// pytest, Sphinx, Gunicorn and the tools that build or run tasks
	{"python", "", "__main__ conftest conf *.conf setup noxfile fabfile locustfile dodo hatch_build sitecustomize", "pytest_*"},
}

// isEntryFile reports whether a convention loads a file, and so may use all that it exports.
func (p *projects) isEntryFile(f *graph.File) bool {
	stem := strings.TrimSuffix(f.Path, path.Ext(f.Path))
	if dir := path.Dir(stem); path.Base(stem) == "index" && (p.packages[dir] != nil || path.Base(dir) == "src") {
		return true
	}
	return slices.ContainsFunc(conventions, func(c convention) bool {
		return lexical.Among(f.Language, c.languages) && p.dependsOn(f.Path, c.needs) && matchesAny(c.files, "**/", stem)
	})
}

// isEntryFunction reports whether a convention calls a top-level function by its name.
func isEntryFunction(g *graph.Graph, s *graph.Symbol) bool {
	return s.Flags&graph.Exported != 0 && g.Symbol(s.Parent).Kind == graph.KindFile && slices.ContainsFunc(conventions, func(c convention) bool {
		return lexical.Among(g.File(s.File).Language, c.languages) && matchesAny(c.functions, "", s.Name)
	})
}

func matchesAny(globs, prefix, name string) bool {
	for glob := range strings.FieldsSeq(globs) {
		if doublestar.MatchUnvalidated(prefix+glob, name) {
			return true
		}
	}
	return false
}
