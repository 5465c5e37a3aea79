import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const src = fileURLToPath(new URL("./src", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^skillgraph$/, replacement: `${src}/index.ts` },
      { find: /^skillgraph\/(.+)$/, replacement: `${src}/$1.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests reach no hosted service, whatever the developer's shell has set.
    env: {
      LANGSMITH_TRACING: "false",
      LANGSMITH_TRACING_V2: "false",
      LANGCHAIN_TRACING: "false",
      LANGCHAIN_TRACING_V2: "false",
      LANGGRAPH_CLI_NO_ANALYTICS: "1",
      XDG_CACHE_HOME: join(tmpdir(), "skillgraph-test-cache"),
      OPENAI_API_KEY: "",
      OPENAI_BASE_URL: "",
    },
  },
});
