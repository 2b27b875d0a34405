package language

// The conventions err on the wide side: one that matches too much only hides dead code.

// commonHooks are the names that mean an entry point in many languages.
const commonHooks = "_ main Main init initialize"

// Programs are what is run by hand, or served as it is.
var Programs = Convention{"", "main cli server app worker {bin,scripts,script,tools,examples,example,benchmarks,docs,public,static}/** .*/**", "main"}

var scriptConventions = []Convention{
	Programs,
	{"", "sw service-worker *.worker preload background content content-script", ""},
	// Configuration, and what tools collect.
	{"", ".* *.config *.conf *.setup *.stories *.story *.bench *.cy setup{Tests,Proxy} {gulp,Gulp,Grunt,knex,plop,danger}file gatsby-* " +
		"{__mocks__,cypress,e2e,migrations,seeds,seeders,config}/**", ""},
	// Functions that a host calls.
	{"", "{functions,edge-functions}/**", "GET HEAD POST PUT PATCH DELETE OPTIONS handler onRequest*"},
	{"vercel @vercel/node", "api/** middleware", ""},
	// Next.js
	{"", "app/**/{page,layout,route,loading,error,global-error,not-found,global-not-found,template,default,forbidden,unauthorized} " +
		"app/**/{sitemap,robots,manifest,icon*,apple-icon*,opengraph-image*,twitter-image*}",
		"getServerSideProps getStaticProps getStaticPaths generateMetadata generateStaticParams generateViewport"},
	{"next", "pages/** middleware proxy instrumentation instrumentation-client mdx-components i18n i18n/request", ""},
	// SvelteKit
	{"", "+* hooks.{server,client} *.remote", ""},
	{"@sveltejs/kit", "src/{hooks,params,instrumentation.server} src/{params,service-worker}/**", ""},
	// Nuxt and Nitro
	{"nuxt nuxt3 nitro nitropack", "{components,composables,layouts,middleware,modules,pages,plugins,server,shared,store,stores,utils,routes,api}/** router.options", ""},
	// Remix, React Router, TanStack, SolidStart, Qwik and Gatsby
	{"", "app/routes/** app/{root,routes} entry{.,-}*", ""},
	{"@remix-run/react @react-router/dev @tanstack/react-router @solidjs/start @builder.io/qwik-city", "routes/** root router", ""},
	{"gatsby", "src/{pages,api}/** src/html", ""},
	// Astro
	{"astro", "src/{pages,actions,middleware,content}/** src/{middleware,actions}", ""},
	// Others that load a whole folder.
	{"expo-router ember-source egg", "app/**", ""},
	{"expo", "App", ""},
	{"@fastify/autoload", "{routes,plugins}/**", ""},
	{"@oclif/core", "{commands,hooks}/**", ""},
	{"@docusaurus/core", "src/{pages,theme}/** sidebars", ""},
	{"vite-plugin-pages unplugin-vue-router", "pages/**", ""},
	{"@hotwired/stimulus", "*{_,-}controller", ""},
	{"convex", "convex/**", ""},
	{"@strapi/strapi sails", "{api,extensions,policies,middlewares}/**", ""},
}

var pythonConventions = []Convention{
	Programs,
	{"", "lambda_function function_app", "handler lambda_handler"},
	// Django, Celery, Alembic, Scrapy, Airflow and Streamlit
	{"", "manage wsgi asgi settings *_settings urls admin apps models tasks {settings,migrations,templatetags,management/commands}/** " +
		"{alembic,versions,spiders,dags,pages}/**", ""},
	// pytest, Sphinx, Gunicorn and the tools that build or run tasks
	{"", "__main__ conftest conf *.conf setup noxfile fabfile locustfile dodo hatch_build sitecustomize", "pytest_*"},
}
