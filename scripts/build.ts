import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { build, transformSync } from "esbuild";

const TARGET = "node20";

rmSync("dist", { recursive: true, force: true });
const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { stdio: "inherit" });

// LangChain ships an ESM and a CommonJS build whose classes and types differ, so each of ours must use its own kind.
cpSync("dist/esm", "dist/cjs", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
for (const file of readdirSync("src", { recursive: true, encoding: "utf8" })) {
  if (!file.endsWith(".ts") || file.startsWith("cli")) continue;
  const { code } = transformSync(readFileSync(`src/${file}`, "utf8"), {
    loader: "ts",
    format: "cjs",
    platform: "node",
    target: TARGET,
    define: { "import.meta.url": "__filename" },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
  });
  writeFileSync(`dist/cjs/${file.replace(/\.ts$/, ".js")}`, code);
}

// Node takes about a millisecond to load each ES module, so a few chunks import far faster than 250 files.
await build({
  entryPoints: {
    index: "src/index.ts",
    middleware: "src/middleware.ts",
    postgres: "src/postgres.ts",
    eval: "src/eval.ts",
    cli: "src/cli/main.ts",
  },
  outdir: "dist/esm",
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: TARGET,
});
