# Model-labelled questions for psf/requests at 1f6589ec3a1ee910f9a65cc3ceac60b26677bc0e.
# They were written before search by meaning was, and describe behaviour in a newcomer's words.
- {tool: search, args: {limit: 10}, query: "avoid leaking credentials when redirected to another host", expect: "SessionRedirectMixin.rebuild_auth"}
- {tool: search, args: {limit: 10}, query: "throw an exception if the server answered with a failure code", expect: "Response.raise_for_status"}
- {tool: search, args: {limit: 10}, query: "guess the character set from the bytes of the body", expect: "Response.apparent_encoding"}
- {tool: search, args: {limit: 10}, query: "download a large body piece by piece", expect: "Response.iter_content"}
- {tool: search, args: {limit: 10}, query: "build a multipart upload", expect: "RequestEncodingMixin._encode_files"}
- {tool: search, args: {limit: 10}, query: "read a saved login and password from the home directory", expect: "get_netrc_auth"}
- {tool: search, args: {limit: 10}, query: "check whether an IP belongs to a subnet", expect: "address_in_network"}
- {tool: search, args: {limit: 10}, query: "a mapping whose keys ignore upper and lower case", expect: "CaseInsensitiveDict"}
- {tool: search, args: {limit: 10}, query: "set up TLS trust roots for a connection", expect: "HTTPAdapter.cert_verify"}
- {tool: search, args: {limit: 10}, query: "handle international domain names", expect: "PreparedRequest._get_idna_encoded_host"}
- {tool: search, args: {limit: 10}, query: "seek back to the start of an upload so it can be sent again", expect: "rewind_body"}
- {tool: search, args: {limit: 10}, query: "reject headers that contain newlines", expect: "check_header_validity"}
- {tool: search, args: {limit: 10}, query: "measure the size of a file or stream", expect: "super_len"}
- {tool: search, args: {limit: 10}, query: "switch POST to GET after a redirect", expect: "SessionRedirectMixin.rebuild_method"}
