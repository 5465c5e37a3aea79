import * as tools from "@langchain/core/tools";
import * as langgraph from "@langchain/langgraph";
import * as skillgraph from "skillgraph";
import * as zod from "zod";
import scenario from "./scenario.cjs";

await scenario(skillgraph, langgraph, zod, tools);
