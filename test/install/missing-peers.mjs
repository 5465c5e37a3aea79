import assert from "node:assert/strict";
import { localEmbeddings } from "skillgraph";

await assert.rejects(localEmbeddings().embedQuery("hello"), /npm install @huggingface\/transformers/);
