# Model-labelled questions for gin-gonic/gin at dcaa4296d111981ffb31ac3eba90bb63e1eb5ab9.
# They were written before search by meaning was, and describe behaviour in a newcomer's words.
- {tool: search, args: {limit: 10}, query: "keep the server alive when a handler crashes", expect: "CustomRecoveryWithWriter"}
- {tool: search, args: {limit: 10}, query: "work out the visitor's real address behind a load balancer", expect: "Context.ClientIP"}
- {tool: search, args: {limit: 10}, query: "stop the remaining middleware from running", expect: "Context.Abort"}
- {tool: search, args: {limit: 10}, query: "protect pages with a username and password", expect: "BasicAuthForRealm"}
- {tool: search, args: {limit: 10}, query: "make the browser download a document under a given name", expect: "Context.FileAttachment"}
- {tool: search, args: {limit: 10}, query: "remove dot segments and doubled slashes from a URL", expect: "path.go::cleanPath"}
- {tool: search, args: {limit: 10}, query: "hide credentials when printing a request", expect: "secureRequestDump"}
- {tool: search, args: {limit: 10}, query: "store a submitted attachment on disk", expect: "Context.SaveUploadedFile"}
- {tool: search, args: {limit: 10}, query: "choose the response format from what the client accepts", expect: "Context.NegotiateFormat"}
- {tool: search, args: {limit: 10}, query: "find the handler that matches a URL in the routing tree", expect: "node.getValue"}
- {tool: search, args: {limit: 10}, query: "prevent directory contents from being listed", expect: "neutralizedReaddirFile.Readdir"}
- {tool: search, args: {limit: 10}, query: "customise the page shown for unknown URLs", expect: "Engine.NoRoute"}
- {tool: search, args: {limit: 10}, query: "push live updates to the browser", expect: "Context.SSEvent"}
- {tool: search, args: {limit: 10}, query: "serve over an encrypted connection with a certificate", expect: "Engine.RunTLS"}
