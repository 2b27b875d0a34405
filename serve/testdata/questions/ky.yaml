# Model-labelled questions for sindresorhus/ky at 3419113b48e034fdcf8fa6bd3be3da7b3d0d758f.
# They were written before search by meaning was, and describe behaviour in a newcomer's words.
- {tool: search, args: {limit: 10}, query: "exponential backoff between attempts", expect: "Ky.#calculateDelay"}
- {tool: search, args: {limit: 10}, query: "estimate how many bytes an upload has", expect: "getBodySize"}
- {tool: search, args: {limit: 10}, query: "report how much of a download has arrived", expect: "streamResponse"}
- {tool: search, args: {limit: 10}, query: "detect that the connection failed or the user is offline", expect: "source/utils/is-network-error.ts"}
- {tool: search, args: {limit: 10}, query: "combine nested configuration objects recursively", expect: "deepMerge"}
- {tool: search, args: {limit: 10}, query: "check a parsed payload against its expected shape", expect: "validateJsonWithSchema"}
- {tool: search, args: {limit: 10}, query: "convert an HTTP date string to a timestamp", expect: "parseDate"}
- {tool: search, args: {limit: 10}, query: "pick the character encoding of a reply", expect: "createTextDecoder"}
- {tool: search, args: {limit: 10}, query: "sleep for a while unless cancelled", expect: "source/utils/delay.ts"}
- {tool: search, args: {limit: 10}, query: "give up on a request that takes too long", expect: "source/utils/timeout.ts"}
- {tool: search, args: {limit: 10}, query: "uppercase the HTTP verb", expect: "normalizeRequestMethod"}
- {tool: search, args: {limit: 10}, query: "let interceptors inspect or replace the reply", expect: "Ky.#runAfterResponseHooks"}
- {tool: search, args: {limit: 10}, query: "make a client with preset defaults", expect: "createInstance"}
- {tool: search, args: {limit: 10}, query: "how much time is left before the overall deadline", expect: "Ky.#getRemainingTotalTimeout"}
