require("skillgraph/middleware");
require("skillgraph/eval");
require("./scenario.cjs")(
  require("skillgraph"),
  require("@langchain/langgraph"),
  require("zod"),
  require("@langchain/core/tools"),
);
