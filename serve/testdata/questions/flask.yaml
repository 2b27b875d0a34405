# Model-labelled questions for pallets/flask at 2ac89889f4cc330eabd50f295dcef02828522c69.
# They were written before search by meaning was, and describe behaviour in a newcomer's words.
- {tool: search, args: {limit: 10}, query: "show the user a one-time notification on the next page", expect: "src/flask/helpers.py::flash"}
- {tool: search, args: {limit: 10}, query: "sign the cookie so that it cannot be tampered with", expect: "SecureCookieSessionInterface.get_signing_serializer"}
- {tool: search, args: {limit: 10}, query: "load settings from environment variables that start alike", expect: "Config.from_prefixed_env"}
- {tool: search, args: {limit: 10}, query: "turn whatever a view returned into a proper HTTP reply", expect: "Flask.make_response"}
- {tool: search, args: {limit: 10}, query: "generate a link to a view", expect: "Flask.url_for"}
- {tool: search, args: {limit: 10}, query: "safely serve a user-supplied filename from a folder", expect: "src/flask/helpers.py::send_from_directory"}
- {tool: search, args: {limit: 10}, query: "print a table of all URLs on the command line", expect: "routes_command"}
- {tool: search, args: {limit: 10}, query: "run a coroutine view in a blocking worker", expect: "Flask.async_to_sync"}
- {tool: search, args: {limit: 10}, query: "discover the application object inside a module automatically", expect: "find_best_app"}
- {tool: search, args: {limit: 10}, query: "clean up resources once a request has finished", expect: "Flask.do_teardown_request"}
- {tool: search, args: {limit: 10}, query: "decide whether HTML is escaped for a template", expect: "App.select_jinja_autoescape"}
- {tool: search, args: {limit: 10}, query: "when does a permanent login run out", expect: "SessionInterface.get_expiration_time"}
- {tool: search, args: {limit: 10}, query: "limit how large an upload may be", expect: "Request.max_content_length"}
- {tool: search, args: {limit: 10}, query: "what happens when a view crashes and nothing catches it", expect: "Flask.handle_exception"}
