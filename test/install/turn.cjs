require("./scenario.cjs")(require("skillgraph"), require("@langchain/langgraph"), require("zod"));
